"""The program's clock. It jumps over each pause, so that pauses cost nothing."""

from __future__ import annotations

import sys
import time

from hanoi_errors import Misuse, excused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hanoi_errors import Ending
    from hanoi_follow import Follower

# Each reading differs from the last, since programs divide by the time that they took.
TICK = 1e-5
# A loop that reads the clock this often, and prints nothing, has no room for a solver. It only waits.
MOST_STEPS_OF_A_WAIT = 8
# A longer loop that reads the clock, such as one that prints a spinner, may be a wait too.
MOST_STEPS_OF_A_POSSIBLE_WAIT = 100
# A waiting loop is moved on by twice as much each time round, so it needs few steps however long it waits.
FIRST_JUMP, LONGEST_JUMP = 0.01, 3600.0
READINGS = ("monotonic", "perf_counter", "process_time")
# These ask on the program's behalf.
POLLING_MODULES = ("hanoi_clock", "hanoi_pauses", "hanoi_threads", "standin_pygame")


class Clock:
    def __init__(self, follower: Follower) -> None:
        self.follower = follower
        self.started = time.time()
        self.elapsed = 0.0
        # For each place that polls: the steps and the bytes that were left then, and the jump that was made.
        self.polls: dict[object, tuple[int, int, float]] = {}
        # Threads put their own here, so that the others run meanwhile.
        self.wait: Callable[[Callable[[], object], float | None], bool] = self.wait_alone

    def install(self) -> None:
        for name in READINGS:
            vars(time).update({name: self.read, f"{name}_ns": lambda: int(self.read() * 1e9)})
        vars(time).update(time=self.read_date, time_ns=lambda: int(self.read_date() * 1e9), sleep=self.sleep)

    def read(self) -> float:
        self.poll()
        self.elapsed += TICK
        return self.elapsed

    def read_date(self) -> float:
        return self.started + self.read()

    def sleep(self, seconds: float) -> None:
        if not hasattr(seconds, "__float__"):
            raise Misuse(f"'{type(seconds).__name__}' object cannot be interpreted as an integer")
        self.wait(lambda: False, float(seconds))

    def wait_alone(self, is_ready: Callable[[], object], seconds: float | None) -> bool:
        """Waits until something is ready, or for so many seconds. Says whether it is ready."""
        if is_ready():
            return True
        self.elapsed += max(seconds or 0, 0)
        return False

    def review(self, ending: Ending) -> Ending:
        """A run that used up its budget while it watched the clock might have ended by a real one."""
        since = (steps_left - self.follower.steps_left for steps_left, _, _ in self.polls.values())
        was_watching = ending in ("endless", "flooded") and any(
            steps <= MOST_STEPS_OF_A_POSSIBLE_WAIT for steps in since
        )
        return excused(ending, "clock") if was_watching else ending

    def poll(self) -> bool:
        """Whether the program asks from a loop that only waits. If so, time passes."""
        follower, frame = self.follower, sys._getframe()
        while frame.f_back and frame.f_code.co_filename in POLLING_MODULES:
            frame = frame.f_back
        if frame.f_code.co_filename not in follower.own_files:
            return False
        place = (frame.f_code, frame.f_lasti, follower.depth)
        steps_left, bytes_left, jump = self.polls.get(place, (0, -1, 0))
        is_waiting = bytes_left == follower.bytes_left and steps_left - follower.steps_left <= MOST_STEPS_OF_A_WAIT
        jump = min(max(2 * jump, FIRST_JUMP), LONGEST_JUMP) if is_waiting else 0
        if is_waiting:
            self.sleep(jump)
        self.polls[place] = (follower.steps_left, follower.bytes_left, jump)
        return is_waiting
