import java.io.*;
import java.util.*;

public class Dfs {
	static int R, C;
	static String[][] map;
	static boolean[][] seen;
	static Deque<String> answer = new ArrayDeque<>();
	static int[] mr = { -1, -1, 0, 1, 1, 1, 0, -1 }, mc = { 0, 1, 1, 1, 0, -1, -1, -1 };

	static boolean walk(int r, int c) {
		seen[r][c] = true;
		boolean found = r == R - 1 && c == C - 1;
		for (int d = 0; d < 8 && !found; d++) {
			int r2 = r + mr[d], c2 = c + mc[d];
			if (0 <= r2 && r2 < R && 0 <= c2 && c2 < C && !seen[r2][c2] && map[r2][c2].equals("0"))
				found = walk(r2, c2);
		}
		if (found)
			answer.addFirst(String.format("%2d%5d", r + 1, c + 1));
		return found;
	}

	public static void main(String[] args) throws IOException {
		BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
		StringTokenizer st = new StringTokenizer(br.readLine());
		R = Integer.parseInt(st.nextToken());
		C = Integer.parseInt(st.nextToken());
		map = new String[R][];
		seen = new boolean[R][C];
		for (int r = 0; r < R; r++)
			map[r] = br.readLine().split(" ");

		if (walk(0, 0))
			System.out.println("< Path >\nrow col\n" + String.join("\n", answer));
		else
			System.out.println("no path found!!");
	}
}
