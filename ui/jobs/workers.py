"""A fixed number of processes that take long jobs. Data reaches them by pipe, never by disk.

The shortest job goes first. The two oldest that are running always go on, and the third gives way to one that
seems much shorter: it is ended, and starts again later. So long jobs cannot hold up a short one.

Pools from `multiprocessing`, Pebble's among them, have no such order, and would run the page again as their
workers' main module.
"""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from time import monotonic
from typing import Any

import psutil

from core import limits
from core.errors import InputError
from lessons.kit.jobs import Job

_GRACE = 0.7  # seconds for which a job outlives its run, since the next run may want the same
_IDLE, _SWOLLEN = 10, 250_000_000  # after so many idle seconds, a worker of so many bytes is replaced
_KEPT_GOING = 2  # jobs that never give way
_MUCH_SHORTER = 3  # times
_CAUTION = 5  # a guess is on the high side, so a job that has run for 1 s counts as one guessed at this many
_ENDED = "The work ended for lack of memory. Try fewer rows or features, or a smaller model."


@dataclass(eq=False)
class Ticket:
    """A job's place in the line, its progress, and then its outcome."""

    name: bytes  # equal jobs have one name
    job: bytes
    guess: float  # seconds
    owner: object = None  # as far as a visitor's tabs can be told from others'
    began: float | None = None
    share: float | None = None
    done: threading.Event = field(default_factory=threading.Event)
    outcome: tuple[str, Any] = ("ended", None)
    process: subprocess.Popen[bytes] | None = None
    ending: threading.Timer | None = None

    @classmethod
    def of(cls, job: Job[Any], owner: object = None) -> "Ticket":
        packed = pickle.dumps(job, pickle.HIGHEST_PROTOCOL)
        return cls(sha256(packed).digest(), packed, job.seconds, owner)

    @property
    def seconds(self) -> float:
        """Its own guess, until it has outrun that."""
        return max(self.guess, 0 if self.began is None else _CAUTION * (monotonic() - self.began))

    def result(self) -> Any:
        kind, value = self.outcome
        if kind == "result":
            return value
        raise value if kind == "error" else InputError(_ENDED)


class Workers:
    def __init__(self, count: int) -> None:
        self.count = count
        self._tickets: list[Ticket] = []
        self._threads: list[threading.Thread] = []
        self._lock = threading.Condition()

    def start(self) -> None:
        """Start the processes ahead of the first job."""
        with self._lock:
            while len(self._threads) < self.count:
                self._threads.append(threading.Thread(target=self._serve, daemon=True))
                self._threads[-1].start()

    def close(self) -> None:
        with self._lock:
            threads, self._threads = self._threads, []
            for ticket in list(self._tickets):
                self.end(ticket)
            self._lock.notify_all()
        for thread in threads:
            thread.join()

    def join(self, ticket: Ticket) -> Ticket:
        """Join the line, or take over the same job from a run that has just left it."""
        with self._lock:
            self.start()
            for other in self._tickets:
                if other.name == ticket.name and other.ending:
                    other.ending.cancel()
                    other.ending = None
                    return other
            self._tickets.append(ticket)
            self._lock.notify()
            self.review()
        return ticket

    def leave(self, ticket: Ticket) -> None:
        """Nobody waits for it any more."""

        def end_unless_taken_over() -> None:
            with self._lock:
                if ticket.ending is threading.current_thread():
                    self.end(ticket)

        with self._lock:
            if ticket.done.is_set():
                self.end(ticket)
            else:
                ticket.ending = threading.Timer(_GRACE, end_unless_taken_over)
                ticket.ending.daemon = True
                ticket.ending.start()

    def end(self, ticket: Ticket) -> None:
        with self._lock:
            if ticket in self._tickets:
                self._tickets.remove(ticket)
            ticket.job, ticket.ending = b"", None
            if ticket.process:
                ticket.process.kill()
            ticket.done.set()

    @property
    def is_free(self) -> bool:
        with self._lock:
            return sum(not ticket.done.is_set() for ticket in self._tickets) < self.count

    def ahead_of(self, ticket: Ticket) -> int:
        """How many jobs must end before this one begins."""
        with self._lock:
            line = self._line
            return max(len(self._running) + line.index(ticket) + 1 - self.count, 0) if ticket in line else 0

    def review(self) -> None:
        """Make way for a short job, and end one that takes too much memory. Whoever waits calls it."""
        with self._lock:
            running, line = self._running, self._line
            for ticket in running:
                if ticket.process and _resident(ticket.process) > limits.JOB_BYTES:
                    ticket.process.kill()
            if not line or len(running) < max(self.count, _KEPT_GOING + 1):
                return
            last = running[-1]
            if last.process and last.seconds > _MUCH_SHORTER * max(line[0].guess, 1):
                last.process.kill()
                last.guess, last.process, last.began, last.share = last.seconds, None, None, None

    @property
    def _running(self) -> list[Ticket]:
        """The oldest first."""
        return sorted((each for each in self._tickets if each.process), key=lambda each: each.began or 0)

    @property
    def _line(self) -> list[Ticket]:
        """Among jobs that are about as long, a visitor who has none running goes first."""
        busy = [each.owner for each in self._running]
        waiting = (each for each in self._tickets if not each.process and not each.done.is_set())
        return sorted(waiting, key=lambda each: each.guess * (1 + busy.count(each.owner)))

    def _serve(self) -> None:
        while threading.current_thread() in self._threads:
            process = _start_process()
            try:
                while self._do_next(process):
                    pass
            finally:
                process.kill()
                with suppress(OSError, ValueError):
                    process.communicate()

    def _do_next(self, process: subprocess.Popen[bytes]) -> bool:
        """Says whether the process is fit for another."""
        with self._lock:
            if not self._line and threading.current_thread() in self._threads and not self._lock.wait(_IDLE):
                return 0 < _resident(process) <= _SWOLLEN
            if not self._line:
                return threading.current_thread() in self._threads
            ticket = self._line[0]
            ticket.process, ticket.began, job = process, monotonic(), ticket.job
        answer = _carry_out(job, ticket, process)
        with self._lock:
            if ticket.process is not process:  # it has given way
                return False
            ticket.process, ticket.outcome = None, answer
            is_wanted = not ticket.done.is_set()  # or its process has been ended
            ticket.done.set()
            return is_wanted and answer[0] != "ended" and process.poll() is None


def _carry_out(job: bytes, ticket: Ticket, process: subprocess.Popen[bytes]) -> tuple[str, Any]:
    assert process.stdin and process.stdout
    try:
        pickle.dump(job, process.stdin, pickle.HIGHEST_PROTOCOL)
        process.stdin.flush()
        while (answer := pickle.load(process.stdout))[0] == "share":
            ticket.share = answer[1]
    except (OSError, EOFError, pickle.UnpicklingError):
        return "ended", None
    except Exception as error:  # a result that cannot be unpickled; the rest of it is still in the pipe
        process.kill()
        process.wait()
        return "error", error
    return answer[0], answer[1]


def _resident(process: subprocess.Popen[bytes]) -> int:
    """In bytes, and 0 once it has ended."""
    with suppress(psutil.Error):
        return int(psutil.Process(process.pid).memory_info().rss)
    return 0


def _start_process() -> subprocess.Popen[bytes]:
    one_core = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"), "1")
    return subprocess.Popen(
        [sys.executable, "-P", "-m", f"{__package__}.process"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=one_core | os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        # Out of the terminal's group, so that Ctrl-C reaches the server alone.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


WORKERS = Workers(_KEPT_GOING + 1)
