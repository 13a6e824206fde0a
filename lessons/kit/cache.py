"""One cache, bounded in bytes. Stepping is an index into a remembered result."""

import gc
import sys
import threading
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from dataclasses import dataclass, field, is_dataclass
from functools import wraps
from time import monotonic
from types import FunctionType, ModuleType
from typing import Any, ParamSpec, TypeVar
from weakref import WeakValueDictionary

import numpy as np

P = ParamSpec("P")
R = TypeVar("R")

MOST_BYTES = 400_000_000
# Frames and other results that are small and quick to make again would fill the whole bound on a busy day.
_SLIGHT_BYTES, _SLIGHT_SECONDS, _SLIGHT_SHARE = 2_000_000, 0.3, 0.25
_ONE_SCREEN = 12  # results that one screen may need at once. To keep those, the cache may grow to double
_PATIENCE = 0.5  # seconds between calls of `on_waiting`
_SHARED_ARRAY = 50_000  # bytes, from which an array that several results hold is counted once
_WEIGHED_AGAIN = (8, 64)  # at these uses, since results fill in their cached properties

# Whose private results are being asked for. A host that serves several visitors sets it.
visitor_id: ContextVar[str] = ContextVar("visitor_id", default="")
# Called with True again and again while another thread computes the result, and then with False.
on_waiting: ContextVar[Callable[[bool], None]] = ContextVar("on_waiting", default=lambda is_waiting: None)


def remembered(compute: Callable[P, R]) -> Callable[P, R]:
    """Keep results by their hashable positional arguments. Keywords are not compared. Nobody may change one.

    A result stays with its visitor unless the arguments say that it `is_public`, as a `Source` of bundled
    data does, alone or inside dataclasses and tuples. Then visitors who ask at once share one computation.
    """

    @wraps(compute)
    def look_up(*args: P.args, **kwargs: P.kwargs) -> R:
        owner = None if _claims(args) == {True} else visitor_id.get()
        result: R = STORE.get((owner, compute, args), lambda: compute(*args, **kwargs))
        return result

    return look_up


def _claims(key: object) -> set[bool]:
    if hasattr(key, "is_public"):
        return {bool(key.is_public)}
    parts = key if isinstance(key, tuple) else vars(key).values() if is_dataclass(key) else ()
    return {claim for part in parts if not isinstance(part, str | int | float) for claim in _claims(part)}


@dataclass(eq=False)
class _Entry:
    result: Any
    small: int  # bytes outside the large arrays
    arrays: dict[int, int]  # their bytes, by identity
    seconds: float  # that it took to compute
    uses: int = 0
    used: float = field(default_factory=monotonic)

    @property
    def bytes(self) -> int:
        return self.small + sum(self.arrays.values())


_Key = tuple[str | None, object, Hashable]  # the owner comes first


class Store:
    def __init__(self, most_bytes: int) -> None:
        self.most_bytes, self.bytes = most_bytes, 0
        self._entries: OrderedDict[_Key, _Entry] = OrderedDict()
        self._slight: OrderedDict[_Entry, _Key] = OrderedDict()
        self._slight_bytes = 0
        self._holders: Counter[int] = Counter()
        self._lock = threading.RLock()
        self._turns: WeakValueDictionary[_Key, threading.Semaphore] = WeakValueDictionary()

    def get(self, key: _Key, compute: Callable[[], Any]) -> Any:
        if entry := self._used(key):
            return entry.result
        with self._lock:
            turn = self._turns.setdefault(key, threading.Semaphore())
        while not turn.acquire(timeout=_PATIENCE):
            on_waiting.get()(True)
        try:
            on_waiting.get()(False)
            began = monotonic()
            return (self._used(key) or self._put(key, compute(), monotonic() - began, 0)).result
        finally:
            turn.release()  # if whoever computes it leaves, the next in line takes over

    def forget(self, owner: str) -> None:
        """Drop a visitor's private results."""
        with self._lock:
            # In its own order, the dictionary would hash every key again.
            for key in [key for key in dict.keys(self._entries) if key[0] == owner]:
                self._drop(key)

    def drop_unused(self, seconds: float) -> None:
        with self._lock:
            while self._entries and monotonic() - next(iter(self._entries.values())).used >= seconds:
                self._drop(next(iter(self._entries)))

    def _used(self, key: _Key) -> _Entry | None:
        with self._lock:
            if entry := self._entries.get(key):
                self._entries.move_to_end(key)
                entry.uses, entry.used = entry.uses + 1, monotonic()
                if entry in self._slight:
                    self._slight.move_to_end(entry)
        if entry and entry.uses in _WEIGHED_AGAIN:
            return self._put(key, entry.result, entry.seconds, entry.uses)
        return entry

    def _put(self, key: _Key, result: Any, seconds: float, uses: int) -> _Entry:
        entry = _Entry(result, *_weigh(result), seconds, uses)
        with self._lock:
            if key in self._entries:
                self._drop(key)
            self._entries[key] = entry
            self.bytes += entry.small + sum(
                size for one, size in entry.arrays.items() if not self._holders[one]
            )
            self._holders.update(entry.arrays.keys())
            if entry.bytes < _SLIGHT_BYTES and seconds < _SLIGHT_SECONDS:
                self._slight[entry] = key
                self._slight_bytes += entry.bytes
            self._make_room()
        return entry

    def _make_room(self) -> None:
        """What was used longest ago goes first."""
        while len(self._slight) > _ONE_SCREEN and self._slight_bytes > self.most_bytes * _SLIGHT_SHARE:
            self._drop(next(iter(self._slight.values())))
        while len(self._entries) > 1 and self.bytes > self.most_bytes * (
            1 if len(self._entries) > _ONE_SCREEN else 2
        ):
            self._drop(next(iter(self._entries)))

    def _drop(self, key: _Key) -> None:
        entry = self._entries.pop(key)
        if self._slight.pop(entry, None):
            self._slight_bytes -= entry.bytes
        self.bytes -= entry.small
        for one, size in entry.arrays.items():
            self._holders[one] -= 1
            if not self._holders[one]:
                del self._holders[one]
                self.bytes -= size


def _weigh(result: object) -> tuple[int, dict[int, int]]:
    small, arrays, seen, waiting = 0, {}, set(), [result]
    while waiting:
        part = waiting.pop()
        if id(part) in seen or isinstance(part, type | ModuleType | FunctionType):
            continue
        seen.add(id(part))
        size = sys.getsizeof(part)
        if isinstance(part, np.ndarray):
            waiting.append(part.base)
        elif isinstance(part, tuple) and part and type(part[0]) is str and type(part[-1]) is str:
            size += len(part) * sys.getsizeof(part[0])  # a column's names are too many to visit
        else:
            waiting += gc.get_referents(part)
        if isinstance(part, np.ndarray | bytes) and size >= _SHARED_ARRAY:
            arrays[id(part)] = size
        else:
            small += size
    return small, arrays


STORE = Store(MOST_BYTES)
