package hanoi$;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** A clock that moves only when it is read, so that a loop which waits for it is soon over. */
public final class VirtualClock extends Clock {
    public static final VirtualClock CLOCK = new VirtualClock();
    private static final long LONGEST_TICK = 60_000;
    /** A loop that does more than this between two readings is at work, and is not waiting. */
    private static final int MOST_STEPS_OF_A_WAIT = 4;
    private long now;
    private long tick;
    private long lastSteps;
    private int lastDepth = -1;

    /** The ticks double for as long as the program does nothing but wait. */
    @Override
    public long millis() {
        boolean isWaiting = Mark.depth == lastDepth && Mark.steps - lastSteps <= MOST_STEPS_OF_A_WAIT;
        tick = isWaiting ? Math.min(2 * tick, LONGEST_TICK) : 1;
        lastSteps = Mark.steps;
        lastDepth = Mark.depth;
        return now += tick;
    }

    public long nanos() {
        return millis() * 1_000_000;
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli(millis());
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        return this;
    }
}
