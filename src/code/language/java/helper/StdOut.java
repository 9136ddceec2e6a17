package hanoi$;

/** Stands in for the class of Princeton's library, which many courses put on the class path. */
public final class StdOut {
    private StdOut() {}

    public static void print(Object value) {
        System.out.print(value);
    }

    public static void println() {
        System.out.println();
    }

    public static void println(Object value) {
        System.out.println(value);
    }

    public static void printf(String format, Object... values) {
        System.out.printf(format, values);
    }
}
