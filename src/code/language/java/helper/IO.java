package hanoi$;

/** Stands in for JDK 25's java.lang.IO, which goes on reading the input of the first run. */
public final class IO {
    private IO() {}

    public static void print(Object value) {
        System.out.print(value);
    }

    public static void println() {
        System.out.println();
    }

    public static void println(Object value) {
        System.out.println(value);
    }

    public static String readln() {
        return Mark.readLine();
    }

    public static String readln(String prompt) {
        print(prompt);
        return readln();
    }
}
