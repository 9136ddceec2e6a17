public class Hanoi {
    static void shift(int disks, char from, char to, char spare) {
        if (disks == 0) return;
        shift(disks - 1, from, spare, to);
        System.out.println(from + " -> " + to);
        shift(disks - 1, spare, to, from);
    }

    public static void main(String[] args) {
        int disks = Keyboard.readInt();
        shift(disks, 'A', 'C', 'B');
    }
}
