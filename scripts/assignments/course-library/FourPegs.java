public class FourPegs {
    /** Up to 5 disks, it is best to set aside all but the largest two. */
    static void moveTower(int disks, char start, char goal, char shelf, char spare) {
        if (disks == 1) {
            Robot.move(start, goal);
        } else if (disks > 1) {
            moveTower(disks - 2, start, shelf, goal, spare);
            Robot.move(start, spare);
            Robot.move(start, goal);
            Robot.move(spare, goal);
            moveTower(disks - 2, shelf, goal, start, spare);
        }
    }

    public static void main(String[] words) {
        moveTower(Integer.parseInt(words[0]), 'A', 'D', 'B', 'C');
        Robot.finish();
    }
}
