#include <assert.h>
#include <stddef.h>
#include "list.h"

int main(void) {
    assert(reverse(NULL) == NULL);
}
