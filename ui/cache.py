"""Bounded caches. Stepping is an index into a remembered result."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from time import monotonic
from typing import Any, ParamSpec, TypeVar

import streamlit as st
from cachetools import LRUCache, cached

P = ParamSpec("P")
R = TypeVar("R")

_PRIVATE = "private-results"
_PATIENCE = 0.4  # seconds before work shows a progress bar


def remembered(most: int) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Keep the last `most` results, by their hashable positional arguments. Keywords are not compared.

    Visitors who ask at once share one computation. But if the first argument `is_private`, as a `Source` of
    the visitor's own table is, the result stays in their session. Use this in `ui`, not in a page, whose
    functions are defined afresh on every run. Nobody may change a result.
    """

    def decorate(compute: Callable[P, R]) -> Callable[P, R]:
        shared = _caching(compute, most)

        @wraps(compute)
        def look_up(*args: P.args, **kwargs: P.kwargs) -> R:
            if not (args and getattr(args[0], "is_private", False)):
                return shared(*args, **kwargs)
            private = st.session_state.setdefault(_PRIVATE, {})
            if compute not in private:
                private[compute] = _caching(compute, max(2, most // 8))
            result: R = private[compute](*args, **kwargs)
            return result

        return look_up

    return decorate


def _caching(compute: Callable[P, R], most: int) -> Callable[P, R]:
    cache: LRUCache[Any, R] = LRUCache(most)
    return cached(cache, key=lambda *args, **_: args, condition=threading.Condition())(compute)


def forget_private() -> None:
    st.session_state.pop(_PRIVATE, None)


@contextmanager
def progress(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to report the share done, from 0 to 1. Quick work shows nothing."""
    began, bar = monotonic(), None

    def report(share: float) -> None:
        nonlocal bar
        if monotonic() - began > _PATIENCE:
            bar = (bar or st).progress(min(share, 1.0), label)

    try:
        yield report
    finally:
        if bar:
            bar.empty()
