#ifndef QUEUE_H
#define QUEUE_H

#include <stdbool.h>

typedef struct queue queue;

queue *queue_new(int capacity);
void queue_free(queue *q);
bool is_empty(const queue *q);
bool is_full(const queue *q);
int size(const queue *q);
bool enqueue(queue *q, int item); /* false if it is full */
int dequeue(queue *q);            /* it must not be empty */
int item_at(const queue *q, int index); /* 0 is the front */

#endif
