"""Handing freed memory back to the system."""

import ctypes
import gc
import sys


def keep_for_good() -> None:
    """All that is loaded by now stays, so no collection need look through it again."""
    gc.freeze()


def give_back() -> None:
    gc.collect()
    # The GNU allocator keeps what is freed, for reuse, until it is asked.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
