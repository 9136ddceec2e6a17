import java.util.Scanner;

/*
 * Project 3 - Towers of Hanoi with a 2D array
 * board[peg][level] holds the size of the disk, or 0.
 */
public class HanoiBoard {
    private int[][] board;
    private int[] height;
    private int size;
    private int moves;

    public HanoiBoard(int size) {
        this.size = size;
        board = new int[3][size];
        height = new int[3];
        for (int i = 0; i < size; i++) {
            board[0][i] = size - i;
        }
        height[0] = size;
    }

    private char letter(int peg) {
        return (char) ('A' + peg);
    }

    private int top(int peg) {
        if (height[peg] == 0) {
            return 0;
        }
        return board[peg][height[peg] - 1];
    }

    private boolean fits(int from, int to) {
        if (height[from] == 0) {
            return false;
        }
        return height[to] == 0 || top(from) < top(to);
    }

    private void move(int from, int to) {
        int disk = top(from);
        height[from]--;
        board[from][height[from]] = 0;
        board[to][height[to]] = disk;
        height[to]++;
        moves++;
        System.out.println("Move disk " + disk + " from " + letter(from) + " to " + letter(to));
    }

    private String picture(int disk) {
        String s = "";
        for (int i = -size; i <= size; i++) {
            if (i == 0) {
                s += "|";
            } else if (Math.abs(i) <= disk) {
                s += "*";
            } else {
                s += " ";
            }
        }
        return s;
    }

    public void draw() {
        for (int level = size - 1; level >= 0; level--) {
            for (int peg = 0; peg < 3; peg++) {
                System.out.print(picture(board[peg][level]) + "  ");
            }
            System.out.println();
        }
        System.out.println();
    }

    private void emptyFirstPeg() {
        while (height[0] > 1) {
            if (fits(0, 1)) {
                move(0, 1);
            } else if (fits(0, 2)) {
                move(0, 2);
            } else {
                // no room, so use the lower pile
                if (height[1] <= height[2]) {
                    move(0, 1);
                } else {
                    move(0, 2);
                }
            }
        }
    }

    private void clearLastPeg() {
        while (height[2] > 0) {
            move(2, 1);
        }
    }

    private void collect() {
        while (height[1] > 0) {
            move(1, 2);
        }
    }

    public void solve() {
        emptyFirstPeg();
        clearLastPeg();
        move(0, 2);
        collect();
    }

    public int getMoves() {
        return moves;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("How many disks? ");
        int n = in.nextInt();
        if (n < 1) {
            System.out.println("There must be at least one disk.");
            return;
        }
        HanoiBoard game = new HanoiBoard(n);
        game.draw();
        game.solve();
        game.draw();
        System.out.println("Number of moves: " + game.getMoves());
    }
}
