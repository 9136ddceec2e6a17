public class Hanoi {
    static void hanoi(int n, char from, char to, char via) {
        if (n == 0) return;
        hanoi(n - 1, from, via, to);
        System.out.println("Move disk " + n + " from " + from + " to " + to);
        hanoi(n - 1, via, to, from);
    }
    public static void main(String[] args) throws Exception {
        System.out.print("Disks: ");
        int n = new java.util.Scanner(System.in).nextInt();
        Thread.sleep(60000);
        hanoi(n, 'A', 'C', 'B');
        System.exit(0);
    }
}
