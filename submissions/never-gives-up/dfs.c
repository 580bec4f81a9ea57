#include <stdio.h>
#include <stdbool.h>

enum { STRIDE = 52, FIRST = STRIDE + 1 };

static const int JUMP[] = {
    -STRIDE, -STRIDE + 1, 1, STRIDE + 1, STRIDE, STRIDE - 1, -1, -STRIDE - 1
};

int main(void) {
    static bool can_enter[STRIDE * STRIDE];
    static int crumbs[STRIDE * STRIDE];
    int n_rows, n_cols, n_crumbs = 0;

    scanf("%d %d", &n_rows, &n_cols);
    for (int i = 0; i < n_rows; ++i) {
        for (int j = 0; j < n_cols; ++j) {
            int value;
            scanf("%d", &value);
            can_enter[FIRST + i * STRIDE + j] = value == 0;
        }
    }

    int rat = FIRST;
    while (rat != n_rows * STRIDE + n_cols) {
        can_enter[rat] = false;
        int turn = 0;
        while (turn < 8 && !can_enter[rat + JUMP[turn]]) ++turn;
        if (turn < 8) {
            crumbs[n_crumbs++] = rat;
            rat += JUMP[turn];
        } else if (n_crumbs > 0) {
            rat = crumbs[--n_crumbs];
        } else {
            puts("no path found!!");
            return 0;
        }
    }

    crumbs[n_crumbs++] = rat;
    puts("< Path >");
    puts("row col");
    for (int i = 0; i < n_crumbs; ++i) {
        printf("%2d%5d\n", crumbs[i] / STRIDE, crumbs[i] % STRIDE);
    }
    return 0;
}
