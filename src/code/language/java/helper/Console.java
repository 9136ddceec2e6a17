package hanoi$;

import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;

/** Stands in for java.io.Console, of which there is none without a terminal. */
public final class Console {
    public String readLine() {
        return Mark.readLine();
    }

    public String readLine(String format, Object... values) {
        return format(format, values).readLine();
    }

    public Console format(String format, Object... values) {
        System.out.printf(format, values);
        return this;
    }

    public Console printf(String format, Object... values) {
        return format(format, values);
    }

    public Reader reader() {
        return new InputStreamReader(System.in);
    }

    public PrintWriter writer() {
        return new PrintWriter(System.out, true);
    }

    public void flush() {}
}
