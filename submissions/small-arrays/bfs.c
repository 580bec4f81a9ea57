#include <stdio.h>

char room[30][30];
int lines, columns;
int todo[100][2];
int done = 0, total = 0;

void add(int a, int b){
   if(total == 100){
      printf("더이상 삽입할 수 없습니다\n");
      return;
   }
   todo[total][0] = a;
   todo[total][1] = b;
   total++;
}

void check(int a, int b){
   if(room[a][b]=='x') add(a, b);
   if(room[a][b]=='0'){ add(a, b); room[a][b] = '.'; }
}

int main(void){
   int a, b, i, j;

   scanf("%d %d", &lines, &columns);
   for(a=0; a<lines; a++) for(b=0; b<columns; b++){
      scanf(" %c", &room[a][b]);
      if(room[a][b]=='e') add(a, b);
   }

   for(; done<total; done++){
      a = todo[done][0];
      b = todo[done][1];
      for(i=0; i<lines; i++){
         printf("\n");
         for(j=0; j<columns; j++){
            if(i==a && j==b) printf("m ");
            else printf("%c ", room[i][j]);
         }
      }
      printf("\n\n큐 : ");
      for(i=done+1; i<total; i++) printf("(%d, %d) ", todo[i][0], todo[i][1]);
      printf("\n");

      if(room[a][b]=='x'){ printf("미로 탈출 성공!\n"); return 0; }
      if(a > 0) check(a-1, b);
      if(a < lines-1) check(a+1, b);
      if(b > 0) check(a, b-1);
      if(b < columns-1) check(a, b+1);
   }
   printf("탈출 실패\n");
   return 0;
}
