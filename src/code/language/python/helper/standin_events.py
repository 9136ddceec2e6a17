"""The event loop of a window that nobody sees, and what its stand-ins mean for the ending of the run."""

from __future__ import annotations

import heapq
import re
import sys

from hanoi_errors import error_in, excused, no_verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from hanoi_errors import Ending
    from hanoi_run import Run

# After this many frames with nothing printed or moved, the program only waits for its user. It is 5 seconds at 60 a
# second, which is longer than the animation of one move.
MOST_IDLE_FRAMES = 300
SECONDS_OF_A_FRAME = 1 / 60
# Three disks take this many moves, and a greeting has fewer lines.
LINES_OF_A_SOLUTION = 7
# The words on a button, or in its function's name, that sets a solver going.
STARTS = r"(?i)(?<![a-z])(start|solve|run|play|go|begin|animate)(?![a-z])"
# An object that is not the real one can cause these, even if no value of it was read.
ERRORS_OF_A_WRONG_OBJECT = ("TypeError", "AttributeError", "ImportError", "RuntimeError")


class Window:
    """There is one, however many the program opens."""

    run: Run

    def __init__(self) -> None:
        self.library = ""
        self.timers: list[tuple[float, int, Callable[[], object]]] = []
        self.timers_made = 0
        self.is_looping = False
        self.starters: list[Callable[[], object]] = []
        self.waits_for_its_user = False
        self.has_made_up_a_number = False
        # After `from turtle import *`, a missing name may be one that the stand-in lacks.
        self.has_given_all_names = False
        # The first line that chose its way by a made-up value.
        self.guessed_at = 0
        # For each way of drawing a frame: the progress at the last one, and for how many it has stood still.
        self.idleness: dict[str, tuple[object, int]] = {}

    def open(self, library: str, run: Run) -> None:
        if not self.library:
            self.library, self.run = library.partition(".")[0], run
            run.reviews.append(self.review)

    def guess(self) -> None:
        self.guessed_at = self.guessed_at or self.run.follower.own_line()

    def listen(self, handler: Callable[[], object], name: str) -> None:
        """Takes note of what a click or a key would call."""
        if re.search(STARTS, name) and not self.starters:
            self.starters.append(handler)
        else:
            self.waits_for_its_user = True

    def schedule(self, milliseconds: float, callback: Callable[[], object]) -> int:
        self.timers_made += 1
        heapq.heappush(self.timers, (self.run.clock.elapsed + float(milliseconds) / 1000, self.timers_made, callback))
        return self.timers_made

    def cancel(self, timer: object) -> None:
        self.timers = sorted(entry for entry in self.timers if entry[1] != timer)

    def run_next_timer(self) -> None:
        due, _, callback = heapq.heappop(self.timers)
        self.run.clock.sleep(due - self.run.clock.elapsed)
        callback()

    def idle_frames(self, source: str) -> int:
        """Counts one more frame. A change in the depth of calls shows that a recursion is under way."""
        follower = self.run.follower
        progress = (follower.bytes_left, follower.peg_lists and follower.peg_lists.changes, follower.depth)
        last, frames = self.idleness.get(source, (None, 0))
        self.idleness[source] = (progress, frames + 1 if progress == last else 0)
        return self.idleness[source][1]

    def update(self) -> None:
        """One frame of a loop of the program's own."""
        if self.idle_frames("update") > 2 * MOST_IDLE_FRAMES:
            self.end_waiting()
        self.run.clock.sleep(SECONDS_OF_A_FRAME)
        now = self.run.clock.elapsed
        while self.timers and self.timers[0][0] < now:
            self.run_next_timer()

    def mainloop(self) -> None:
        """Returns when the program has nothing left to do, as if its user had closed the window then."""
        self.is_looping = True
        self.run_timers()
        if self.starters and self.is_looping and not self.has_shown_moves():
            self.starters.pop()()
            self.run_timers()
        self.is_looping = False

    def has_shown_moves(self) -> bool:
        self.run.follower.gather_prints(0)
        printed = "".join(event["print"][0] for event in self.run.follower.events if "print" in event)
        return printed.count("\n") >= LINES_OF_A_SOLUTION

    def run_timers(self) -> None:
        self.idleness.pop("mainloop", None)
        while self.is_looping and (self.timers or has_other_threads()):
            if self.idle_frames("mainloop") > MOST_IDLE_FRAMES:
                self.waits_for_its_user = True
                return
            if self.timers:
                self.run_next_timer()
            else:
                self.run.clock.wait(lambda: self.timers, 1.0)

    def end_waiting(self) -> None:
        """Ends a program that would wait for its user for ever."""
        self.waits_for_its_user = True
        self.run.end("finished")

    def close(self) -> None:
        self.is_looping = False

    def review(self, ending: Ending) -> Ending:
        if ending not in ("finished", "asked"):
            return excused(ending, "window") if self.may_have_caused(ending) else ending
        if self.guessed_at:
            return no_verdict("unless_right.guess", self.library, self.guessed_at)
        # More moves might have followed a click, so the run is not known to be over.
        may_go_on = ending == "finished" and (self.waits_for_its_user or self.starters or self.timers)
        return no_verdict("unless_right.user") if may_go_on else ending

    def may_have_caused(self, ending: Ending) -> bool:
        if self.guessed_at or self.has_made_up_a_number or ending in ("endless", "flooded"):
            return True
        error = error_in(ending)
        if error.get("kind") == "NameError":
            return self.has_given_all_names
        return error.get("kind") in ERRORS_OF_A_WRONG_OBJECT or "stand-in" in error.get("message", "")


def has_other_threads() -> bool:
    return "threading" in sys.modules and sys.modules["threading"].active_count() > 1


window = Window()
