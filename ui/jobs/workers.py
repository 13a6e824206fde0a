"""A fixed number of processes that take long jobs in turn. Data reaches them by pipe, never by disk.

The standard library's pools cannot end one job, and would run the page again as their workers' main module.
"""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any

import psutil

from core.errors import InputError
from lessons.kit.jobs import Job

_GRACE = 0.7  # seconds for which a job outlives its run, since the next run may want the same
_IDLE, _SWOLLEN = 10, 250_000_000  # after so many idle seconds, a worker of so many bytes is replaced
_ENDED = "The work ended before it was done, perhaps for lack of memory. Try fewer rows or a smaller model."


@dataclass(eq=False)
class Ticket:
    """A job's place in the line, its progress, and then its outcome."""

    name: bytes  # equal jobs have one name
    job: bytes
    is_wanted: bool = True
    began: float | None = None
    share: float | None = None
    done: threading.Event = field(default_factory=threading.Event)
    outcome: tuple[str, Any] = ("ended", None)
    process: subprocess.Popen[bytes] | None = None
    ending: threading.Timer | None = None

    @classmethod
    def of(cls, job: Job[Any]) -> "Ticket":
        packed = pickle.dumps(job, pickle.HIGHEST_PROTOCOL)
        return cls(sha256(packed).digest(), packed)

    def result(self) -> Any:
        kind, value = self.outcome
        if kind == "result":
            return value
        raise value if kind == "error" else InputError(_ENDED)


class Workers:
    def __init__(self, count: int) -> None:
        self.count = count
        self._line: SimpleQueue[Ticket | None] = SimpleQueue()
        self._tickets: list[Ticket] = []  # in the order of their turns
        self._threads: list[threading.Thread] = []
        self._lock = threading.RLock()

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
        for _ in threads:
            self._line.put(None)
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
            self._line.put(ticket)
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
            ticket.is_wanted, ticket.job, ticket.ending = False, b"", None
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
            unfinished = [other for other in self._tickets if not other.done.is_set()]
            return max(unfinished.index(ticket) + 1 - self.count, 0) if ticket in unfinished else 0

    def _serve(self) -> None:
        is_open = True
        while is_open:
            process = _start_process()
            try:
                is_open = self._use(process)
            finally:
                process.kill()
                with suppress(OSError, ValueError):
                    process.communicate()

    def _use(self, process: subprocess.Popen[bytes]) -> bool:
        """Give it jobs until it is due to be replaced. False means that none is to follow it."""
        while True:
            try:
                ticket = self._line.get(timeout=_IDLE)
            except Empty:
                if process.poll() is not None or psutil.Process(process.pid).memory_info().rss > _SWOLLEN:
                    return True
                continue
            if ticket is None:
                return False
            if not self._do(ticket, process):
                return True
            del ticket  # an idle worker must not hold the last result

    def _do(self, ticket: Ticket, process: subprocess.Popen[bytes]) -> bool:
        """Says whether the process lived through it."""
        assert process.stdin and process.stdout
        with self._lock:
            if not ticket.is_wanted:
                return True
            ticket.process, ticket.began, job = process, monotonic(), ticket.job
        try:
            pickle.dump(job, process.stdin, pickle.HIGHEST_PROTOCOL)
            process.stdin.flush()
            while (answer := pickle.load(process.stdout))[0] == "share":
                ticket.share = answer[1]
        except (OSError, EOFError, pickle.UnpicklingError):
            answer = ("ended", None)
        except Exception as error:  # a result that cannot be unpickled; the rest of it is still in the pipe
            answer = ("error", error)
            process.kill()
            process.wait()
        with self._lock:
            is_alive = ticket.is_wanted and answer[0] != "ended" and process.poll() is None
            ticket.process, ticket.outcome = None, answer
            ticket.done.set()
        return is_alive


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


WORKERS = Workers(2)
