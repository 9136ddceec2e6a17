import java.util.Set;

/** The threads that a run has started, and that would keep its virtual machine going. */
final class Threads {
    private final Set<Thread> earlier = Thread.getAllStackTraces().keySet();

    /** One that is still running, other than the caller, or null. */
    Thread another() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !earlier.contains(thread) && !thread.isDaemon() && thread != Thread.currentThread())
                .findFirst().orElse(null);
    }
}
