import java.util.Stack;

public class Mover {
    public static void moveAll(Stack<Integer> start, Stack<Integer> goal, Stack<Integer> spare) {
        moveTower(start.size(), start, goal, spare);
    }

    private static void moveTower(int disks, Stack<Integer> start, Stack<Integer> goal, Stack<Integer> spare) {
        if (disks == 0) return;
        moveTower(disks - 1, start, spare, goal);
        goal.push(start.pop());
        moveTower(disks - 1, spare, goal, start);
    }
}
