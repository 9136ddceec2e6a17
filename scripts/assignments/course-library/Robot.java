/** Moves the disks for you. */
public class Robot {
    private static int moves = 0;

    public static void move(char start, char goal) {
        moves++;
        System.out.println("The robot carries a disk from " + start + " to " + goal);
    }

    public static void finish() {
        System.out.println("Finished. Moves: " + moves);
    }
}
