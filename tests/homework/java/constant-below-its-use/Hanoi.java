import java.util.*;
public class Hanoi {
    static Stack<Integer> a = fill(), b = new Stack<>(), c = new Stack<>();
    static final int DISKS = 3;
    static Stack<Integer> fill() { Stack<Integer> s = new Stack<>(); for (int i = DISKS; i > 0; i--) s.push(i); return s; }
    static void move(int n, Stack<Integer> from, Stack<Integer> to, Stack<Integer> via, char f, char t, char v) {
        if (n == 0) return;
        move(n - 1, from, via, to, f, v, t);
        to.push(from.pop());
        System.out.println("Move disk " + to.peek() + " from " + f + " to " + t);
        move(n - 1, via, to, from, v, t, f);
    }
    public static void main(String[] args) { move(DISKS, a, c, b, 'A', 'C', 'B'); }
}
