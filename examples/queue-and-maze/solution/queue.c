#include <assert.h>
#include <stdlib.h>
#include "queue.h"

/* One slot stays free, which tells a full ring from an empty one. */
struct queue {
    int *items;
    int slots, front, rear;
};

queue *queue_new(int capacity) {
    queue *q = malloc(sizeof *q);
    q->slots = capacity + 1;
    q->items = malloc(q->slots * sizeof *q->items);
    q->front = q->rear = 0;
    return q;
}

void queue_free(queue *q) {
    free(q->items);
    free(q);
}

bool is_empty(const queue *q) {
    return q->front == q->rear;
}

bool is_full(const queue *q) {
    return (q->rear + 1) % q->slots == q->front;
}

int size(const queue *q) {
    return (q->rear - q->front + q->slots) % q->slots;
}

bool enqueue(queue *q, int item) {
    if (is_full(q))
        return false;
    q->items[q->rear] = item;
    q->rear = (q->rear + 1) % q->slots;
    return true;
}

int dequeue(queue *q) {
    assert(!is_empty(q));
    int item = q->items[q->front];
    q->front = (q->front + 1) % q->slots;
    return item;
}

int item_at(const queue *q, int index) {
    assert(index < size(q));
    return q->items[(q->front + index) % q->slots];
}
