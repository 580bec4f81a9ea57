import java.util.Scanner;

public class Dfs {
    enum Heading {
        N(-1, 0), NE(-1, 1), E(0, 1), SE(1, 1), S(1, 0), SW(1, -1), W(0, -1), NW(-1, -1);

        final int down, right;

        Heading(int down, int right) {
            this.down = down;
            this.right = right;
        }
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int rowCount = sc.nextInt();
        int colCount = sc.nextInt();
        boolean[][] free = new boolean[rowCount + 2][colCount + 2];
        for (int i = 1; i <= rowCount; i++) {
            for (int j = 1; j <= colCount; j++) {
                free[i][j] = sc.nextInt() == 0;
            }
        }

        int[][] trail = new int[rowCount * colCount][];
        int length = 0;
        trail[length++] = new int[] {1, 1};
        free[1][1] = false;
        search:
        while (length > 0 && free[rowCount][colCount]) {
            int[] last = trail[length - 1];
            for (Heading h : Heading.values()) {
                int i = last[0] + h.down;
                int j = last[1] + h.right;
                if (free[i][j]) {
                    free[i][j] = false;
                    trail[length++] = new int[] {i, j};
                    continue search;
                }
            }
            length--;
        }

        if (length == 0) {
            System.out.println("no path found!!");
            return;
        }
        System.out.println("< Path >");
        System.out.println("row col");
        for (int k = 0; k < length; k++) {
            System.out.printf("%2d%5d%n", trail[k][0], trail[k][1]);
        }
    }
}
