import java.io.FileWriter;
import java.io.IOException;
import java.io.PrintWriter;

public class Hanoi {
    static void shift(PrintWriter file, int disks, char from, char to, char spare) {
        if (disks == 0) return;
        shift(file, disks - 1, from, spare, to);
        file.println(from + " -> " + to);
        shift(file, disks - 1, spare, to, from);
    }

    public static void main(String[] args) throws IOException {
        shift(new PrintWriter(new FileWriter("moves.txt")), Integer.parseInt(args[0]), 'A', 'C', 'B');
    }
}
