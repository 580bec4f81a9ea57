#include <stdlib.h>
#include "list.h"

node *push(node *head, int value) {
    node *first = malloc(sizeof *first);
    first->value = value;
    first->next = head;
    return first;
}

int length(const node *head) {
    return head ? 1 + length(head->next) : 0;
}

void free_list(node *head) {
    while (head) {
        node *rest = head->next;
        free(head);
        head = rest;
    }
}
