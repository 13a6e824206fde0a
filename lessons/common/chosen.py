"""The members that the visitor has ticked, which /choose hands to /combine."""

from core import limits
from lessons.kit.fields import Coded, Role

_NOBODY = "none"


def chosen_field(members: int = limits.MEMBERS) -> Coded[tuple[int, ...] | None]:
    """Indexes from 0, written as numbers from 1. None if nobody has chosen by hand."""

    def read(text: str) -> tuple[int, ...] | None:
        if text.strip() in ("", _NOBODY):
            return () if text.strip() else None
        numbers = [part.strip() for part in text.split(",")]
        if not all(part.isdecimal() and 1 <= int(part) <= members for part in numbers):
            raise ValueError(f"give numbers from 1 to {members}, with commas between them.")
        return tuple(sorted({int(part) - 1 for part in numbers}))

    def write(chosen: tuple[int, ...] | None) -> str:
        return "" if chosen is None else ",".join(str(t + 1) for t in sorted(chosen)) or _NOBODY

    return Coded("chosen", "Only these members", None, Role.WORK, read=read, write=write)


CHOSEN = chosen_field()
