#include <stdio.h>

int N, M;
char miro[32][32];
int qx[100], qy[100], f = 0, r = 0;
int dx[4] = { -1, 1, 0, 0 };
int dy[4] = { 0, 0, -1, 1 };

int main()
{
    int ok = 0;

    printf("미로를 입력하세요: ");
    scanf("%d %d", &N, &M);
    for (int i = 0; i < N; i++) {
        for (int j = 0; j < M; j++) {
            scanf(" %c", &miro[i][j]);
            if (miro[i][j] == 'e') { qx[0] = i; qy[0] = j; r = 1; }
        }
    }

    while (f != r) {
        int x = qx[f], y = qy[f];
        if (++f == 100) f = 0;

        // 잠깐 m으로 바꿔서 출력
        char old = miro[x][y];
        miro[x][y] = 'm';
        printf("\n");
        for (int i = 0; i < N; i++) {
            for (int j = 0; j < M; j++) printf("%c ", miro[i][j]);
            printf("\n");
        }
        miro[x][y] = old;
        printf("\n");
        printf("큐 : ");
        for (int t = f; t != r; t = (t == 99 ? 0 : t + 1)) printf("(%d, %d) ", qx[t], qy[t]);
        printf("\n");

        if (old == 'x') { ok = 1; break; }

        for (int d = 0; d < 4; d++) {
            int nx = x + dx[d], ny = y + dy[d];
            if (nx < 0 || ny < 0 || nx >= N || ny >= M) continue;
            if (miro[nx][ny] != '0' && miro[nx][ny] != 'x') continue;
            if (miro[nx][ny] == '0') miro[nx][ny] = '.';
            if ((r + 1) % 100 == f) { printf("더이상 삽입할 수 없습니다\n"); continue; }
            qx[r] = nx;
            qy[r] = ny;
            if (++r == 100) r = 0;
        }
    }

    if (ok) printf("미로 탈출 성공!\n");
    else printf("탈출 실패\n");
    return 0;
}
