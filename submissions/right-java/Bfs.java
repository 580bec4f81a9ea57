import java.util.Scanner;

public class Bfs {
    private static final int CAPACITY = 100;

    private final int[][] buffer = new int[CAPACITY][];
    private int readAt = 0;
    private int writeAt = 0;
    private final char[][] tiles;

    Bfs(Scanner sc) {
        tiles = new char[sc.nextInt()][sc.nextInt()];
        for (int i = 0; i < tiles.length; i++) {
            for (int j = 0; j < tiles[i].length; j++) {
                tiles[i][j] = sc.next().charAt(0);
                if (tiles[i][j] == 'e') offer(i, j);
            }
        }
    }

    private static int after(int index) {
        return (index + 1) % CAPACITY;
    }

    private void offer(int i, int j) {
        if (after(writeAt) == readAt) {
            System.out.println("더이상 삽입할 수 없습니다");
        } else {
            buffer[writeAt] = new int[] {i, j};
            writeAt = after(writeAt);
        }
    }

    private String describe(int[] mouse) {
        StringBuilder sb = new StringBuilder("\n");
        for (int i = 0; i < tiles.length; i++) {
            for (int j = 0; j < tiles[i].length; j++) {
                sb.append(i == mouse[0] && j == mouse[1] ? 'm' : tiles[i][j]).append(' ');
            }
            sb.append('\n');
        }
        sb.append("\n큐 : ");
        for (int k = readAt; k != writeAt; k = after(k)) {
            sb.append('(').append(buffer[k][0]).append(", ").append(buffer[k][1]).append(") ");
        }
        return sb.toString();
    }

    boolean escape() {
        while (readAt != writeAt) {
            int[] mouse = buffer[readAt];
            readAt = after(readAt);
            System.out.println(describe(mouse));
            if (tiles[mouse[0]][mouse[1]] == 'x') return true;
            for (int[] delta : new int[][] {{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
                int i = mouse[0] + delta[0];
                int j = mouse[1] + delta[1];
                if (i < 0 || i >= tiles.length || j < 0 || j >= tiles[i].length) continue;
                if (tiles[i][j] == '0') {
                    tiles[i][j] = '.';
                    offer(i, j);
                } else if (tiles[i][j] == 'x') {
                    offer(i, j);
                }
            }
        }
        return false;
    }

    public static void main(String[] args) {
        boolean escaped = new Bfs(new Scanner(System.in)).escape();
        System.out.println(escaped ? "미로 탈출 성공!" : "탈출 실패");
    }
}
