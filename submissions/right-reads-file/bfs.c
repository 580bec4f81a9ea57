/* Maze with a circular queue. The maze comes from maze.txt; a cell is y * w + x. */
#include <stdio.h>
#include <string.h>

char field[30 * 30 + 1];
int line_up[100], taken, added;

void try_cell(int k) {
	switch (field[k]) {
	case '0':
		field[k] = '.';
		/* fall through */
	case 'x':
		if (added - taken == 99) puts("더이상 삽입할 수 없습니다");
		else line_up[added++ % 100] = k;
	}
}

int main() {
	int h, w, k, at;
	FILE *fp = fopen("maze.txt", "r");
	if (fp == NULL) { perror("maze.txt"); return 1; }
	fscanf(fp, "%d%d", &h, &w);
	for (k = 0; k < h * w; k++) fscanf(fp, " %c", field + k);
	fclose(fp);

	line_up[added++] = strchr(field, 'e') - field;
	do {
		at = line_up[taken++ % 100];
		for (k = 0; k < h * w; k++) {
			if (k % w == 0) putchar('\n');
			putchar(k == at ? 'm' : field[k]);
			putchar(' ');
		}
		fputs("\n\n큐 : ", stdout);
		for (k = taken; k < added; k++)
			printf("(%d, %d) ", line_up[k % 100] / w, line_up[k % 100] % w);
		putchar('\n');
		if (field[at] == 'x') break;
		if (at >= w) try_cell(at - w);
		if (at + w < h * w) try_cell(at + w);
		if (at % w > 0) try_cell(at - 1);
		if (at % w < w - 1) try_cell(at + 1);
	} while (taken < added);
	puts(field[at] == 'x' ? "미로 탈출 성공!" : "탈출 실패");
	return 0;
}
