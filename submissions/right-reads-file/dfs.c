/* Maze with a linked stack. The maze comes from maze.txt. */
#include <stdio.h>
#include <stdlib.h>

struct node {
	int y, x, tried;
	struct node *below;
};

char passable[52][52];

struct node *stack_on(struct node *below, int y, int x) {
	struct node *n = malloc(sizeof *n);
	n->y = y; n->x = x; n->tried = 0; n->below = below;
	passable[y][x] = 0;
	return n;
}

void print_from_bottom(struct node *n) {
	if (n == NULL) return;
	print_from_bottom(n->below);
	printf("%2d%5d\n", n->y, n->x);
}

int main() {
	int wave[10] = { -1, -1, 0, 1, 1, 1, 0, -1, -1, -1 }; /* x runs two places ahead of y */
	int h, w, k, v;
	struct node *sp;
	FILE *fp = fopen("maze.txt", "r");
	if (fp == NULL) { perror("maze.txt"); return 1; }
	fscanf(fp, "%d%d", &h, &w);
	for (k = 0; k < h * w && fscanf(fp, "%d", &v) == 1; k++)
		passable[k / w + 1][k % w + 1] = !v;
	fclose(fp);

	sp = stack_on(NULL, 1, 1);
	while (sp != NULL && (sp->y != h || sp->x != w)) {
		if (sp->tried < 8) {
			k = sp->tried++;
			if (passable[sp->y + wave[k]][sp->x + wave[k + 2]])
				sp = stack_on(sp, sp->y + wave[k], sp->x + wave[k + 2]);
		} else {
			struct node *dead = sp;
			sp = sp->below;
			free(dead);
		}
	}
	puts(sp ? "< Path >\nrow col" : "no path found!!");
	print_from_bottom(sp);
	return 0;
}
