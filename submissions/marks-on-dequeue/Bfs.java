import java.io.*;
import java.util.*;

public class Bfs {
	static class Loc {
		int r, c;
		Loc(int r, int c) { this.r = r; this.c = c; }
		public String toString() { return "(" + r + ", " + c + ")"; }
	}

	static String[][] map;
	static Loc[] data = new Loc[100];
	static int front, rear;
	static PrintWriter pw = new PrintWriter(System.out);

	static void pushLoc(int r, int c) {
		if (r < 0 || c < 0 || r >= map.length || c >= map[0].length || !"0x".contains(map[r][c]))
			return;
		if ((rear + 1) % data.length == front) {
			pw.println("더이상 삽입할 수 없습니다");
			return;
		}
		rear = (rear + 1) % data.length;
		data[rear] = new Loc(r, c);
	}

	public static void main(String[] args) throws IOException {
		BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
		map = new String[Integer.parseInt(br.readLine().split(" ")[0])][];
		for (int r = 0; r < map.length; r++) {
			map[r] = br.readLine().split(" ");
			int c = Arrays.asList(map[r]).indexOf("e");
			if (c >= 0)
				data[++rear] = new Loc(r, c);
		}

		String result = "탈출 실패";
		while (front != rear) {
			front = (front + 1) % data.length;
			Loc cur = data[front];
			String under = map[cur.r][cur.c];
			map[cur.r][cur.c] = "m";
			pw.println();
			for (String[] row : map)
				pw.println(String.join(" ", row) + " ");
			pw.print("\n큐 : ");
			for (int i = front; i != rear; i = (i + 1) % data.length)
				pw.print(data[(i + 1) % data.length] + " ");
			pw.println();

			if (under.equals("x")) {
				result = "미로 탈출 성공!";
				break;
			}
			map[cur.r][cur.c] = under.equals("e") ? "e" : "."; // been here now
			pushLoc(cur.r - 1, cur.c);
			pushLoc(cur.r + 1, cur.c);
			pushLoc(cur.r, cur.c - 1);
			pushLoc(cur.r, cur.c + 1);
		}
		pw.println(result);
		pw.flush();
	}
}
