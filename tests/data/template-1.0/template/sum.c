#include <stdio.h>

int main(void) {
    /* Read standard input, and print the answer. */

    return 0;
}
