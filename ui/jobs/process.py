"""What runs inside a worker: pickled jobs come on its standard input, and answers leave on its output."""

import os
import pickle
import sys
import threading
import traceback
from contextlib import suppress
from queue import SimpleQueue
from time import monotonic
from typing import BinaryIO

from core.data import reader  # noqa: F401  (these three are ready before the first job)
from core.ensembles import evaluation  # noqa: F401
from core.errors import InputError
from core.trees import growth  # noqa: F401
from lessons.kit.cache import STORE
from ui.memory import give_back, keep_for_good

_REPORT_EVERY = 0.1  # seconds


def main() -> None:
    keep_for_good()
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that a library's print cannot corrupt an answer
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(jobs,), daemon=True).start()
    with suppress(OSError):  # the server has gone
        while True:
            _do(jobs, answers)
            STORE.drop_unused(0)  # what a job has remembered may be a visitor's own
            give_back()
    os._exit(0)


def _listen(jobs: SimpleQueue[bytes]) -> None:
    """However the server ends, its pipe closes, and that ends this process even in the middle of a job."""
    try:
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _do(jobs: SimpleQueue[bytes], answers: BinaryIO) -> None:
    reported = 0.0

    def answer(kind: str, value: object) -> None:
        answers.write(pickle.dumps((kind, value), pickle.HIGHEST_PROTOCOL))
        answers.flush()

    def report(share: float) -> None:
        nonlocal reported
        if monotonic() - reported > _REPORT_EVERY:
            reported = monotonic()
            answer("share", float(share))

    try:
        answer("result", pickle.loads(jobs.get()).here(report))
    except InputError as error:
        answer("error", InputError(str(error)))
    except MemoryError:
        answer("ended", None)
    except Exception:
        answer("error", RuntimeError(f"In a worker:\n{traceback.format_exc()}"))


if __name__ == "__main__":
    main()
