package hanoi$;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.Flushable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** The marks. They are compiled with the learner's code, and hand everything on to the helper. */
public final class Mark {
    public static IntConsumer onLine;
    public static BiConsumer<String, Object[]> onEnter;
    /** With the number that is returned, or null. */
    public static Consumer<Long> onLeave;
    public static Runnable onExit;
    public static Consumer<Flushable> onOpen;
    public static Runnable onReadingAllAnswers;

    public static int[] sizeLiterals;
    /** Those of a batch of edits that this run takes. */
    public static int[] variants;

    /** A return statement assigns to the one of its method's type. */
    public static int intResult = Integer.MIN_VALUE;
    public static long longResult = Long.MIN_VALUE;

    static long steps;
    static int depth;

    private Mark() {}

    public static void at(int line) {
        steps++;
        onLine.accept(line);
    }

    public static void enter(String name, Object[] arguments) {
        depth++;
        onEnter.accept(name, arguments);
    }

    public static void leave() {
        long result = intResult == Integer.MIN_VALUE ? longResult : intResult;
        intResult = Integer.MIN_VALUE;
        longResult = Long.MIN_VALUE;
        depth--;
        onLeave.accept(result == Long.MIN_VALUE ? null : result);
    }

    public static boolean isChosen(int first, int last) {
        for (int variant : variants) {
            if (first <= variant && variant <= last) {
                return true;
            }
        }
        return false;
    }

    public static void exit(int status) {
        onExit.run();
    }

    /** Takes the place of a pause's length. */
    public static long noTime(long length) {
        return 0;
    }

    public static long noTime(long milliseconds, int nanoseconds) {
        return 0;
    }

    public static long noTime(java.time.Duration length) {
        return 0;
    }

    /** To wait for no time is to wait for ever. */
    public static long shortestWait(long length) {
        return Math.min(length, 1);
    }

    public static <T extends Flushable> T opened(T writer) {
        onOpen.accept(writer);
        return writer;
    }

    /** Takes the place of a file's stream, so the program may catch what that throws. */
    public static InputStream keyboard() throws FileNotFoundException {
        return System.in;
    }

    /** The path itself if there is such a file, and else that of the answers. */
    public static String inputPath(String path) {
        if (new File(path).isFile()) {
            return path;
        }
        onReadingAllAnswers.run();
        return "hanoi/answers";
    }

    /** For the stand-ins. It reads no further than the line, as the program may have a reader of its own. */
    static String readLine() {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        try {
            for (int next; (next = System.in.read()) != '\n'; line.write(next)) {
                if (next < 0) {
                    return null;
                }
            }
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        return line.toString(StandardCharsets.UTF_8);
    }
}
