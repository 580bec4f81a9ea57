#include <stdio.h>

enum { SLOTS = 100, MAX_STEPS = 200000 };

struct point { int i, j; };

static char world[30][30];
static int n_rows, n_cols;
static struct point pending[SLOTS];
static int out_idx = 0, in_idx = 1;

static void consider(struct point from, int di, int dj) {
    struct point to = { from.i + di, from.j + dj };
    if (to.i < 0 || to.i == n_rows || to.j < 0 || to.j == n_cols) return;
    char *tile = &world[to.i][to.j];
    if (*tile == '1' || *tile == '.' || *tile == 'e') return;
    if (*tile != 'x') *tile = '.';
    int next_idx = (in_idx + 1) % SLOTS;
    if (next_idx == out_idx) {
        puts("더이상 삽입할 수 없습니다");
    } else {
        pending[in_idx] = to;
        in_idx = next_idx;
    }
}

static void dump(struct point rat) {
    puts("");
    for (int i = 0; i < n_rows; ++i) {
        for (int j = 0; j < n_cols; ++j) {
            printf("%c ", (i != rat.i || j != rat.j) ? world[i][j] : 'm');
        }
        puts("");
    }
    printf("\n큐 : ");
    for (int k = out_idx; k != in_idx; k = (k + 1) % SLOTS) {
        printf("(%d, %d) ", pending[k].i, pending[k].j);
    }
    puts("");
}

int main(void) {
    struct point rat = { 0, 0 };
    scanf("%d %d", &n_rows, &n_cols);
    for (int i = 0; i < n_rows; ++i) {
        for (int j = 0; j < n_cols; ++j) {
            scanf(" %c", &world[i][j]);
            if (world[i][j] == 'e') rat = (struct point){ i, j };
        }
    }
    for (int k = 0; k < SLOTS; ++k) pending[k] = rat; /* no garbage in the queue */

    /* keep going until the rat is out */
    for (int step = 0; step < MAX_STEPS; ++step) {
        rat = pending[out_idx];
        out_idx = (out_idx + 1) % SLOTS;
        dump(rat);
        if (world[rat.i][rat.j] == 'x') {
            puts("미로 탈출 성공!");
            break;
        }
        consider(rat, -1, 0);
        consider(rat, 1, 0);
        consider(rat, 0, -1);
        consider(rat, 0, 1);
    }
    return 0;
}
