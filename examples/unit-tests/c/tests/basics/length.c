#include <assert.h>
#include <stddef.h>
#include "list.h"

int main(void) {
    node *list = push(push(NULL, 1), 2);
    assert(length(NULL) == 0);
    assert(length(list) == 2);
    free_list(list);
}
