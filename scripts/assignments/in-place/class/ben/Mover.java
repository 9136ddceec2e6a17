import java.util.Stack;

public class Mover {
    static void moveAll(Stack<Integer> a, Stack<Integer> b, Stack<Integer> c) {
        move(a.size(), a, b, c);
    }

    static void move(int n, Stack<Integer> a, Stack<Integer> b, Stack<Integer> c) {
        if (n > 0) {
            move(n - 1, a, b, c);
            b.push(a.pop());
            move(n - 1, c, b, a);
        }
    }
}
