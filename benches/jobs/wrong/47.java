public class HanoiHomework {
    static void hanoi(int n, String a, String b, String c) {
        if (n % 2 == 0) {
            System.out.println("Move disk " + n + " from " + a + " to " + b);
            System.out.println("Move disk " + n + " from " + b + " to " + c);
        } else {
            System.out.println("Move disk " + n + " from " + a + " to " + c);
        }
        if (n > 1) {
            hanoi(n - 1, a, b, c);
        }
    }

    public static void main(String[] args) {
        hanoi(4, "A", "B", "C");
    }
}
