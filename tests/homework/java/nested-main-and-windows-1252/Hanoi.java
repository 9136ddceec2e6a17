// Türme
public class Hanoi {
    static void hanoi(int n, char from, char to, char via) {
        if (n == 0) return;
        hanoi(n - 1, from, via, to);
        System.out.println("Move disk " + n + " from " + from + " to " + to);
        hanoi(n - 1, via, to, from);
    }
    static class Start {
        public static void main(String[] words) {
            hanoi(Integer.parseInt(words[0]), 'A', 'C', 'B');
        }
    }
}
