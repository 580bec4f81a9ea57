#include <stdio.h>

int N, M;
int miro[51][51];
int ansX[2500], ansY[2500], ansLen;

// 출구에 닿으면 1
int go(int x, int y, int depth)
{
    if (x < 1 || x > N || y < 1 || y > M) return 0;
    if (miro[x][y] != 0) return 0;

    miro[x][y] = 2;
    ansX[depth] = x;
    ansY[depth] = y;
    ansLen = depth + 1;
    if (x == N && y == M) return 1;

    return go(x - 1, y, depth + 1) || go(x - 1, y + 1, depth + 1)
        || go(x, y + 1, depth + 1) || go(x + 1, y + 1, depth + 1)
        || go(x + 1, y, depth + 1) || go(x + 1, y - 1, depth + 1)
        || go(x, y - 1, depth + 1) || go(x - 1, y - 1, depth + 1);
}

int main()
{
    printf("Enter the maze size and the maze: ");
    scanf("%d %d", &N, &M);
    for (int i = 1; i <= N; i++)
        for (int j = 1; j <= M; j++)
            scanf("%d", &miro[i][j]);

    if (go(1, 1, 0) == 0) {
        printf("no path found!!\n");
    }
    else {
        printf("< Path >\n");
        printf("row col\n");
        for (int i = 0; i < ansLen; i++)
            printf("%2d%5d\n", ansX[i], ansY[i]);
    }
    return 0;
}
