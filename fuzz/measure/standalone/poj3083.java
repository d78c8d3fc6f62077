import java.util.ArrayDeque;
import java.util.Scanner;

/** A plain solution of poj3083, for timing check on Java. */
class Main {
    static final int[] DX = {-1, 0, 1, 0}, DY = {0, -1, 0, 1};
    static String[] maze;

    static boolean isOpen(int x, int y) {
        return y >= 0 && y < maze.length && x >= 0 && x < maze[y].length()
            && maze[y].charAt(x) != '#';
    }

    static int follow(int x, int y, int hand) {
        int heading = 0, squares = 1;
        for (; maze[y].charAt(x) != 'E'; squares++) {
            heading = (heading + hand) % 4;
            while (!isOpen(x + DX[heading], y + DY[heading]))
                heading = (heading + 4 - hand) % 4;
            x += DX[heading];
            y += DY[heading];
        }
        return squares;
    }

    static int shortest(int x, int y) {
        int[][] squares = new int[maze.length][maze[0].length()];
        ArrayDeque<int[]> queue = new ArrayDeque<>();
        squares[y][x] = 1;
        for (int[] at = {x, y};; at = queue.remove()) {
            if (maze[at[1]].charAt(at[0]) == 'E')
                return squares[at[1]][at[0]];
            for (int heading = 0; heading < 4; heading++) {
                int toX = at[0] + DX[heading], toY = at[1] + DY[heading];
                if (isOpen(toX, toY) && squares[toY][toX] == 0) {
                    squares[toY][toX] = squares[at[1]][at[0]] + 1;
                    queue.add(new int[] {toX, toY});
                }
            }
        }
    }

    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        for (int cases = in.nextInt(); cases > 0; cases--) {
            int width = in.nextInt();
            maze = new String[in.nextInt()];
            for (int y = 0; y < maze.length; y++)
                maze[y] = in.next();
            int start = String.join("", maze).indexOf('S'), x = start % width, y = start / width;
            System.out.println(follow(x, y, 3) + " " + follow(x, y, 1) + " " + shortest(x, y));
        }
    }
}
