"""Pieces of the reader's messages, which stay short however long a file's text is."""

from collections.abc import Iterable

_LONGEST = 40
_LISTED = 8


def quoted(text: str) -> str:
    return f"'{text}'" if len(text) <= _LONGEST else f"'{text[:_LONGEST]}…'"


def listed(texts: Iterable[str]) -> str:
    every = list(texts)
    shown = ", ".join(map(quoted, every[:_LISTED]))
    return shown if len(every) <= _LISTED else f"{shown} and {len(every) - _LISTED:,} more"
