#include <stdlib.h>
#include "queue.h"

struct queue {
    int *items;
    int capacity, first, count;
};

queue *queue_new(int capacity) {
    queue *q = calloc(1, sizeof(queue));
    q->items = malloc(capacity * sizeof(int));
    q->capacity = capacity;
    return q;
}

void queue_free(queue *q) {
    free(q->items);
    free(q);
}

bool is_empty(const queue *q) { return q->count == 0; }
bool is_full(const queue *q) { return q->count > q->capacity; }
int size(const queue *q) { return q->count; }

bool enqueue(queue *q, int item) {
    if (is_full(q))
        return false;
    q->items[(q->first + q->count++) % q->capacity] = item;
    return true;
}

int dequeue(queue *q) {
    int item = q->items[q->first];
    q->first = (q->first + 1) % q->capacity;
    q->count--;
    return item;
}

int item_at(const queue *q, int index) {
    return q->items[(q->first + index) % q->capacity];
}
