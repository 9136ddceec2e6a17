"""Runs the program's threads one at a time, by its own clock. So their waits cost nothing, and every run is alike."""

from __future__ import annotations

import _thread
import sys

from hanoi_errors import excused, no_verdict, raised

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from hanoi_errors import Ending
    from hanoi_run import Run

# A thread that never waits lets the others run after about as much work as in Python itself.
STEPS_OF_A_TURN = 20_000
SECONDS_OF_A_TURN = 0.005


class Waiter:
    """A thread that is not running, and what it waits for."""

    def __init__(self, is_ready: Callable[[], object], deadline: float | None) -> None:
        self.is_ready, self.deadline = is_ready, deadline
        self.gate = _thread.allocate_lock()
        self.gate.acquire()


class Scheduler:
    def __init__(self, threading: Any, run: Run) -> None:
        self.threading, self.clock, self.follower = threading, run.clock, run.follower
        self.waiters: list[Waiter] = []
        self.alive: list[Any] = []
        self.first_error: Ending = None
        # A thread that was stopped for another may have spent its steps in waiting for that one.
        self.has_interrupted = False

    def wait(self, is_ready: Callable[[], object], seconds: float | None) -> bool:
        if is_ready() or not self.waiters:
            return self.clock.wait_alone(is_ready, seconds)
        waiter = Waiter(is_ready, None if seconds is None else self.clock.elapsed + seconds)
        self.waiters.append(waiter)
        self.wake_next()
        waiter.gate.acquire()
        return bool(is_ready())

    def wait_or_give_up(self, is_ready: Callable[[], object], seconds: float | None) -> bool:
        if not self.wait(is_ready, seconds) and seconds is None:
            self.give_up()
        return bool(is_ready())

    def give_up(self) -> None:
        self.follower.end(no_verdict("threads", "it waits for ever", self.follower.own_line()))

    def wake_next(self) -> None:
        """The first thread that can go on, or else the one whose time is up soonest."""
        waiter = next((waiter for waiter in self.waiters if waiter.is_ready()), None)
        if waiter is None:
            deadlines = [waiter.deadline for waiter in self.waiters if waiter.deadline is not None]
            if not deadlines:
                self.give_up()
            waiter = next(waiter for waiter in self.waiters if waiter.deadline == min(deadlines))
            self.clock.elapsed = max(self.clock.elapsed, min(deadlines))
        self.waiters.remove(waiter)
        self.begin_turn()
        waiter.gate.release()

    def begin_turn(self) -> None:
        self.follower.checkpoint = max(self.follower.steps_left - STEPS_OF_A_TURN, 0)

    def end_turn(self) -> None:
        if self.follower.steps_left < 0:
            self.follower.end("endless")
        self.begin_turn()
        steps_left = self.follower.steps_left
        self.clock.sleep(SECONDS_OF_A_TURN)
        self.has_interrupted |= self.follower.steps_left != steps_left

    def review(self, ending: Ending) -> Ending:
        """An error in a thread ends only that thread, and is reported when the run ends."""
        if self.first_error:
            return self.first_error
        return excused(ending, "threads") if ending == "endless" and self.has_interrupted else ending

    def start(self, thread: Any) -> None:
        def run_thread() -> None:
            waiter.gate.acquire()
            thread._ident = _thread.get_ident()
            self.threading._active[thread._ident] = thread
            thread._started.set()
            sys.settrace(self.follower.enter)
            try:
                thread.run()
            except SystemExit:
                pass
            except BaseException as error:
                self.first_error = self.first_error or raised(error, self.follower.own_files)
            sys.settrace(None)
            self.alive.remove(thread)
            del self.threading._active[thread._ident]
            self.wake_next()

        waiter = Waiter(lambda: True, None)
        self.waiters.append(waiter)
        self.alive.append(thread)
        try:
            _thread.start_new_thread(run_thread, ())
        except RuntimeError:
            self.follower.end(no_verdict("no_thread", line=self.follower.own_line()))
        self.clock.sleep(0)

    def is_alive(self, thread: Any) -> bool:
        self.clock.poll()
        return thread in self.alive or thread is self.threading.main_thread()

    def join(self, thread: Any, timeout: float | None) -> None:
        self.wait_or_give_up(lambda: thread not in self.alive, timeout)

    def join_all(self) -> None:
        """As Python does on its way out."""
        for stop in reversed(getattr(self.threading, "_threading_atexits", [])):
            stop()
        self.wait_or_give_up(lambda: all(thread.daemon for thread in self.alive), None)


def adapt_threading(module: Any, run: Run) -> None:
    scheduler = Scheduler(module, run)

    class Lock:
        """Events, conditions, semaphores, timers and queues are all built on this."""

        is_held = False

        def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
            if blocking:
                scheduler.wait_or_give_up(lambda: not self.is_held, None if timeout < 0 else timeout)
            was_free, self.is_held = not self.is_held, True
            return was_free

        def release(self, *_error: object) -> None:
            self.is_held = False

        def locked(self) -> bool:
            return self.is_held

        __enter__, __exit__, _at_fork_reinit = acquire, release, release

    vars(module).update(Lock=Lock, _allocate_lock=Lock, _CRLock=None, _time=run.clock.read, stack_size=lambda *_: 0)
    module.Thread.start = lambda thread: scheduler.start(thread)
    module.Thread.is_alive = lambda thread: scheduler.is_alive(thread)
    module.Thread.join = lambda thread, timeout=None: scheduler.join(thread, timeout)
    run.clock.wait, run.follower.at_checkpoint = scheduler.wait, scheduler.end_turn
    run.at_exit.insert(0, scheduler.join_all)
    run.reviews.insert(0, scheduler.review)


def adapt_queue(module: Any, run: Run) -> None:
    vars(module).update(time=run.clock.read, SimpleQueue=module._PySimpleQueue)
