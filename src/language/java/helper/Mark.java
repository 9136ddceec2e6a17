package hanoi$;

import java.util.function.BiConsumer;
import java.util.function.IntConsumer;

/** The marks. They are compiled with the learner's code, and hand everything on to the helper. */
public final class Mark {
    public static IntConsumer onLine;
    public static BiConsumer<String, Object[]> onEnter;
    public static Runnable onLeave;
    public static Runnable onExit;

    private Mark() {}

    public static void at(int line) {
        onLine.accept(line);
    }

    public static void enter(String name, Object[] arguments) {
        onEnter.accept(name, arguments);
    }

    public static void leave() {
        onLeave.run();
    }

    public static void exit(int status) {
        onExit.run();
    }

    public static void sleep(long time) throws InterruptedException {}
}
