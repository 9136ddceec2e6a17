import java.io.ByteArrayOutputStream;
import java.io.Flushable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;

/** One run, with classes that are loaded afresh. */
final class Run {
    /** Peg lists are looked for only in the first calls, and only so many fields deep. */
    private static final int MOST_SEARCHES = 40;
    private static final int SEARCH_DEPTH = 3;
    private static final int STACK_BYTES = 64 << 20;
    private static final int MILLISECONDS_BETWEEN_LOOKS = 20;
    private static final int MILLISECONDS_TO_UNWIND = 1000;
    private static final String FINISHED = "\"finished\"";
    private final Map<String, ByteArrayOutputStream> classes;
    private final Json entryPoint;
    private final int[] sizeLiterals;
    private final int[] variants;
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final boolean wantsCalls;
    private final PegLists pegLists;
    private final boolean inputEnds;
    private final boolean dropsStderr;
    private final long mostBytes;
    private final long mostDepth;
    private final List<String> answers;
    private final Threads threads = new Threads();
    /** The latest first, since it writes into the earlier ones. */
    private final Deque<Flushable> writers = new ConcurrentLinkedDeque<>();
    private final Allocations allocations;
    private int answersReported;
    private long stepsLeft;
    private int depth;
    private int searches;
    private int lastLine;
    /** Returns are written only once the program goes on, so that an error leaves its calls under way. */
    private final StringBuilder returnsDue = new StringBuilder();
    private volatile String ending;

    /** Not an Exception, which a program would catch. */
    private static final class Stop extends Error {
        private static final long serialVersionUID = 1;
    }

    final class Loader extends ClassLoader {
        Loader() {
            super(ClassLoader.getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (!classes.containsKey(name)) {
                throw new ClassNotFoundException(name);
            }
            byte[] code = classes.get(name).toByteArray();
            // The minor version marks a class that uses a preview, such as the short main.
            code[4] = code[5] = 0;
            return defineClass(name, code, 0, code.length);
        }
    }

    Run(Map<String, ByteArrayOutputStream> classes, Json job) {
        this.classes = classes;
        entryPoint = job.get("entry_point");
        sizeLiterals = job.get("size_literals").asInts();
        variants = job.get("variants").asInts();
        stepsLeft = job.get("steps").asLong();
        allocations = new Allocations(stepsLeft);
        mostBytes = job.get("most_bytes").asLong();
        mostDepth = job.get("depth").asLong();
        wantsCalls = job.get("wants_calls").asBoolean();
        pegLists = job.get("peg_lists").asBoolean() ? new PegLists() : null;
        inputEnds = job.get("input_ends").asBoolean();
        dropsStderr = job.get("drops_stderr").asBoolean();
        answers = job.get("answers").asTexts();
    }

    String perform() throws InterruptedException {
        mark("\"start\"");
        PrintStream screen = new PrintStream(new Screen(), true, StandardCharsets.UTF_8);
        System.setOut(screen);
        System.setErr(dropsStderr ? new PrintStream(OutputStream.nullOutputStream()) : screen);
        System.setIn(new Keyboard());
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> raised(error));
        Thread main = new Thread(null, this::guarded, "main", STACK_BYTES);
        main.start();
        for (Thread thread = main; thread != null && ending == null; thread = threads.another()) {
            thread.join(MILLISECONDS_BETWEEN_LOOKS);
        }
        main.join(MILLISECONDS_TO_UNWIND);
        String report = close();
        flushFiles();
        return report;
    }

    /** After this, whatever the program does stops it. */
    private synchronized String close() {
        boolean isFinished = ending == null || ending.equals(FINISHED);
        String end = isFinished ? returnsDue.toString() : "\036{\"end\":" + ending + "}\n";
        ending = FINISHED;
        return output.toString(StandardCharsets.UTF_8) + end;
    }

    private void flushFiles() {
        for (Flushable writer : writers) {
            try {
                writer.flush();
            } catch (IOException | Stop closedOrForTheScreen) {
                // Then it holds nothing for a file.
            }
        }
    }

    private void guarded() {
        try {
            start();
        } catch (InvocationTargetException | ExceptionInInitializerError wrapper) {
            raised(wrapper.getCause() == null ? wrapper : wrapper.getCause());
        } catch (ReflectiveOperationException | RuntimeException error) {
            endWith(toolFault("hanoi's call did not fit: " + error));
        }
    }

    private void raised(Throwable error) {
        if (error instanceof ExceptionInInitializerError && error.getCause() != null) {
            raised(error.getCause());
        } else if (!(error instanceof Stop)) {
            Optional<StackTraceElement> origin = Arrays.stream(error.getStackTrace())
                .filter(frame -> classes.containsKey(frame.getClassName()) && !frame.getClassName().startsWith("hanoi$")).findFirst();
            String kind = error.getClass().getSimpleName();
            String message = error.getMessage() == null ? "" : error.getMessage();
            if (origin.isPresent() && origin.get().getMethodName().contains(EntryPoint.TEST_CALL)) {
                endWith("{\"call_failed\":" + Json.text(kind + ": " + message) + "}");
            } else {
                endWith("{\"raised\":" + Json.raised(kind, message, origin.map(StackTraceElement::getLineNumber).orElse(0)) + "}");
            }
        }
    }

    private static String toolFault(String message) {
        return "{\"raised\":" + Json.raised("tool", message, 0) + "}";
    }

    private void start() throws ReflectiveOperationException {
        Loader loader = new Loader();
        Class<?> marks = loader.loadClass("hanoi$.Mark");
        marks.getField("sizeLiterals").set(null, sizeLiterals);
        marks.getField("variants").set(null, variants);
        marks.getField("onLine").set(null, (IntConsumer) this::line);
        marks.getField("onEnter").set(null, (BiConsumer<String, Object[]>) this::enter);
        marks.getField("onLeave").set(null, (Consumer<Long>) this::leave);
        marks.getField("onExit").set(null, (Runnable) () -> stop(FINISHED));
        marks.getField("onOpen").set(null, (Consumer<Flushable>) writers::push);
        marks.getField("onReadingAllAnswers").set(null, (Runnable) this::readAllAnswers);
        EntryPoint entry = new EntryPoint(entryPoint, pegLists);
        for (String className : classes.keySet()) {
            if (entry.callIfDeclaredIn(loader.loadClass(className), this::report)) {
                return;
            }
        }
    }

    /** Reports the moves that a call returned or gathered in an argument, or else the number that it returned. */
    private void report(Object result, Object[] arguments) {
        List<Object> candidates = new ArrayList<>(Arrays.asList(arguments));
        candidates.removeIf(value -> value instanceof String);
        candidates.add(0, result);
        for (Object value : candidates) {
            List<Object> items = value instanceof CharSequence ? List.of(value) : PegLists.items(value);
            if (items != null && !items.isEmpty() && !(items.get(0) instanceof Integer)) {
                mark("{\"result\":" + Json.list(items.stream().map(Run::written).map(Json::text).collect(Collectors.toList())) + "}");
                return;
            }
        }
        if (result instanceof Number && result.toString().matches("-?\\d{1,18}(\\.0)?")) {
            mark("{\"result\":" + ((Number) result).longValue() + "}");
        }
    }

    private static String written(Object item) {
        Map<String, Object> fields = item == null ? Map.of() : PegLists.fields(item.getClass(), item);
        List<Object> items = PegLists.items(item);
        if (items != null) {
            return items.toString();
        }
        return String.valueOf(fields.isEmpty() ? item : fields);
    }

    private synchronized void endWith(String why) {
        if (ending == null) {
            ending = why;
        }
    }

    private void stop(String why) {
        endWith(why);
        throw new Stop();
    }

    private synchronized void write(byte[] bytes, int start, int length) {
        if (ending != null) {
            throw new Stop();
        }
        if (returnsDue.length() > 0) {
            output.writeBytes(returnsDue.toString().getBytes(StandardCharsets.UTF_8));
            returnsDue.setLength(0);
        }
        output.write(bytes, start, length);
        if (output.size() > mostBytes) {
            stop("\"flooded\"");
        }
    }

    void mark(String json) {
        byte[] bytes = ("\036" + json + "\n").getBytes(StandardCharsets.UTF_8);
        write(bytes, 0, bytes.length);
    }

    private void line(int line) {
        lastLine = line;
        if (ending != null) {
            throw new Stop();
        } else if (--stepsLeft < 0 || allocations.areSpent()) {
            // How long one thread waits for another depends on the machine.
            stop(threads.another() == null ? "\"endless\"" : toolFault("the work of several threads cannot be counted"));
        }
        if (pegLists != null) {
            pegLists.report(this);
        }
        if (wantsCalls) {
            mark(String.valueOf(line));
        }
    }

    private void enter(String name, Object[] arguments) {
        if (pegLists != null && depth == 0 && entryPoint.get("method").asText().startsWith(EntryPoint.TEST_CALL)) {
            // What the teacher's call passes is told by its being there before the call.
            searchArguments(name, arguments);
            pegLists.report(this);
        }
        if (pegLists != null && searches++ < MOST_SEARCHES) {
            StackWalker walker = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
            Class<?> type = walker.walk(frames -> frames.map(StackWalker.StackFrame::getDeclaringClass)
                    .filter(one -> one.getClassLoader() instanceof Loader).skip(1).findFirst()).orElse(Object.class);
            PegLists.fields(type, null).forEach((field, value) -> pegLists.search(value, field, SEARCH_DEPTH));
            searchArguments(name, arguments);
        }
        if (wantsCalls) {
            mark("{\"call\":[" + Json.text(name) + "," + Json.list(Arrays.stream(arguments).map(this::shown).collect(Collectors.toList())) + "]}");
        }
        if (++depth > mostDepth) {
            stop("{\"too_deep\":" + lastLine + "}");
        }
    }

    private void searchArguments(String function, Object[] arguments) {
        for (int at = 0; at < arguments.length; at++) {
            pegLists.search(arguments[at], function + "'s argument " + (at + 1), SEARCH_DEPTH);
        }
    }

    /** No method of the learner's is called, since that would be a part of the run. */
    private String shown(Object value) {
        if (value instanceof Integer || value instanceof Long) {
            return value.toString();
        } else if (value instanceof String || value instanceof Character || value instanceof Enum) {
            return Json.text(value instanceof Enum ? ((Enum<?>) value).name() : value.toString());
        }
        Collection<Object> fields = value == null ? List.of() : PegLists.fields(value.getClass(), value).values();
        String label = fields.stream().filter(field -> field instanceof String || field instanceof Character).map(Object::toString).findFirst().orElse("...");
        String pegList = pegLists == null ? null : pegLists.nameOf(value);
        return "{\"shown\":" + Json.text(label) + ",\"label\":" + Json.text(label) + (pegList == null ? "" : ",\"peg_list\":" + Json.text(pegList)) + "}";
    }

    private synchronized void leave(Long result) {
        if (pegLists != null && ending == null) {
            pegLists.report(this);
        }
        depth--;
        if (wantsCalls) {
            returnsDue.append(result == null ? "\036\"return\"\n" : "\036{\"returned\":" + result + "}\n");
        }
    }

    /** An answer may be read twice: from the file of all answers, and from the keyboard. */
    private void reportAnswers(int count) {
        for (; answersReported < count; answersReported++) {
            mark("{\"answer\":" + Json.text(answers.get(answersReported)) + "}");
        }
    }

    private void readAllAnswers() {
        if (answers.isEmpty() && !inputEnds) {
            stop("\"asked\"");
        }
        reportAnswers(answers.size());
    }

    private final class Screen extends OutputStream {
        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int length) {
            Run.this.write(bytes, start, length);
        }
    }

    private final class Keyboard extends InputStream {
        private final Deque<Byte> line = new ArrayDeque<>();
        private int answersRead;

        @Override
        public int read() {
            if (line.isEmpty() && answersRead == answers.size() && !inputEnds) {
                stop("\"asked\"");
            } else if (line.isEmpty() && answersRead < answers.size()) {
                reportAnswers(answersRead + 1);
                for (byte next : (answers.get(answersRead++) + "\n").getBytes(StandardCharsets.UTF_8)) {
                    line.add(next);
                }
            }
            return line.isEmpty() ? -1 : line.pop() & 0xff;
        }

        @Override
        public int read(byte[] buffer, int start, int length) {
            int count = 0;
            for (int next; count < length && (count == 0 || !line.isEmpty()) && (next = read()) >= 0; count++) {
                buffer[start + count] = (byte) next;
            }
            return count == 0 && length > 0 ? -1 : count;
        }
    }
}
