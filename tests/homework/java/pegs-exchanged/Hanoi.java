public class Hanoi {
    static void hanoi(int n, char from, char to, char via) {
        if (n == 0) return;
        hanoi(n - 1, from, via, to);
        System.out.println("Move disk " + n + " from " + from + " to " + to);
        hanoi(n - 1, via, from, to);
    }
    public static void main(String[] args) throws Exception {
        hanoi(3, 'A', 'C', 'B');
    }
}
