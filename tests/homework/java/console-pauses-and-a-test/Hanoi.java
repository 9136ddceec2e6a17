import java.io.Console;
import java.util.concurrent.TimeUnit;

class HanoiTest {
    public static void main(String[] args) {
        throw new AssertionError("not written yet");
    }
}

public class Hanoi {
    static void shift(int disks, char from, char to, char spare) throws InterruptedException {
        if (disks == 0) return;
        shift(disks - 1, from, spare, to);
        StdOut.println(from + " -> " + to);
        TimeUnit.SECONDS.sleep(5);
        long until = System.currentTimeMillis() + 5000;
        while (System.currentTimeMillis() < until) {}
        shift(disks - 1, spare, to, from);
    }

    public static void main(String[] args) throws InterruptedException {
        Console console = System.console();
        int disks = Integer.parseInt(console.readLine("Disks: "));
        shift(disks, 'A', 'C', 'B');
    }
}
