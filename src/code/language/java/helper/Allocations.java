import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Copying is work too. An endless loop round `text += move` slows down so much that it never uses up its steps. */
final class Allocations {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    /** Far more than loading the library's classes takes. */
    private static final long FREE_BYTES = 256L << 20;
    /** A right program that builds its moves into one text stays under this at every size that ends in time. */
    private static final long BYTES_FOR_A_STEP = 2048;
    private static final int STEPS_BETWEEN_LOOKS = 256;
    private final long mostBytes;
    private long steps;

    Allocations(long mostSteps) {
        mostBytes = FREE_BYTES + BYTES_FOR_A_STEP * mostSteps;
    }

    /** Called at each step, by a thread that was started for this run. */
    @SuppressWarnings("deprecation") // Older JDKs have only getId.
    boolean areSpent() {
        return ++steps % STEPS_BETWEEN_LOOKS == 0 && THREADS.getThreadAllocatedBytes(Thread.currentThread().getId()) > mostBytes;
    }
}
