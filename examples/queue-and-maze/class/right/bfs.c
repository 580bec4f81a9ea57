#include <stdio.h>
#include "queue.h"

static char maze[30][30];
static int rows, cols;
static queue *waiting;

static void add(int row, int col) {
    if (!enqueue(waiting, row * cols + col))
        printf("더이상 삽입할 수 없습니다\n");
}

static void visit(int row, int col) {
    if (row < 0 || row >= rows || col < 0 || col >= cols)
        return;
    if (maze[row][col] == '0' || maze[row][col] == 'x')
        add(row, col);
    if (maze[row][col] == '0')
        maze[row][col] = '.';
}

static void print_step(int row, int col) {
    printf("\n");
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < cols; c++)
            printf("%c ", r == row && c == col ? 'm' : maze[r][c]);
        printf("\n");
    }
    printf("\n큐 : ");
    for (int i = 0; i < size(waiting); i++)
        printf("(%d, %d) ", item_at(waiting, i) / cols, item_at(waiting, i) % cols);
    printf("\n");
}

int main(void) {
    waiting = queue_new(99);
    if (scanf("%d %d", &rows, &cols) != 2)
        return 1;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++)
            if (scanf(" %c", &maze[r][c]) == 1 && maze[r][c] == 'e')
                add(r, c);

    bool is_out = false;
    while (!is_out && !is_empty(waiting)) {
        int cell = dequeue(waiting), row = cell / cols, col = cell % cols;
        print_step(row, col);
        is_out = maze[row][col] == 'x';
        if (!is_out) {
            visit(row - 1, col);
            visit(row + 1, col);
            visit(row, col - 1);
            visit(row, col + 1);
        }
    }
    puts(is_out ? "미로 탈출 성공!" : "탈출 실패");
    queue_free(waiting);
    return 0;
}
