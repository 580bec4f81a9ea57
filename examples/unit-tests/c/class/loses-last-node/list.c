#include <stdlib.h>
#include "list.h"

node *push(node *head, int value) {
    node *first = malloc(sizeof *first);
    first->value = value;
    first->next = head;
    return first;
}

int length(const node *head) {
    int count = 0;
    for (; head; head = head->next)
        count++;
    return count;
}

node *reverse(node *head) {
    node *done = NULL;
    while (head && head->next) {
        node *rest = head->next;
        head->next = done;
        done = head;
        head = rest;
    }
    return done;
}

void free_list(node *head) {
    while (head) {
        node *rest = head->next;
        free(head);
        head = rest;
    }
}
