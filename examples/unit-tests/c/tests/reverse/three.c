#include <assert.h>
#include <stddef.h>
#include "list.h"

int main(void) {
    node *list = reverse(push(push(push(NULL, 1), 2), 3));
    assert(list->value == 1);
    assert(list->next->next->value == 3);
    free_list(list);
}
