import java.util.Scanner;

public class Main {
    private static void solve(int n, int start, int end, int temp) {
        if (n > 0) {
            solve(n--, start, temp, end);
            System.out.printf("Move disk %d from peg %d to peg %d%n", n, start, end);
            solve(n - 1, temp, end, start);
        }
    }

    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        System.out.println("How many disks?");
        solve(keyboard.nextInt(), 1, 3, 2);
        keyboard.close();
    }
}
