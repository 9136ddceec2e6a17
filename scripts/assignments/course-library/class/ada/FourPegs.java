public class FourPegs {
    static void solve(int n, char a, char b, char c, char d) {
        if (n == 0) return;
        if (n == 1) {
            Robot.move(a, b);
            return;
        }
        solve(n - 2, a, d, c, b);
        Robot.move(a, c);
        Robot.move(a, b);
        Robot.move(c, b);
        solve(n - 2, d, b, c, a);
    }

    public static void main(String[] args) {
        solve(Integer.parseInt(args[0]), 'A', 'D', 'B', 'C');
        Robot.finish();
    }
}
