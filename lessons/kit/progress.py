"""What a learner has done, as their browser keeps it and as a file. docs/course.md has the format.

Deeds are only ever added, so two copies join by union, in any order. Clearing starts a new era.
"""

import json
from collections.abc import Iterable
from time import time
from typing import TYPE_CHECKING, Any, NamedTuple

from core.errors import InputError
from lessons.kit.kept import MEGABYTES, TOO_LARGE, Record, damaged, fits

if TYPE_CHECKING:
    from lessons.kit.screen import Visitor

FORMAT = "splitwood-progress"
_LONGEST_NAME, _LATEST = 100, 2**52


class Deed(NamedTuple):
    time: int  # in milliseconds since 1970
    kind: str
    name: str
    outcome: str


class Progress(Record):
    name, version = "progress", 1

    def __init__(self, visitor: "Visitor") -> None:
        super().__init__(visitor)
        self.era = 0
        self.deeds: frozenset[Deed] = frozenset()
        self.earlier: frozenset[Deed] = frozenset()  # of the era before, for a way back

    @property
    def cleared(self) -> frozenset[Deed]:
        return self.earlier - self.deeds

    def note(self, kind: str, name: str, outcome: str = "done") -> None:
        """Nothing changes if that is how the thing stands already."""
        own = [deed for deed in self.deeds if (deed.kind, deed.name) == (kind, name)]
        if not own or max(own).outcome != outcome:
            now = max([int(1000 * time()), *(deed.time + 1 for deed in self.deeds)])
            self._store(self.era, self.deeds | {Deed(min(now, _LATEST), kind, name, outcome)}, self.earlier)

    def clear(self) -> None:
        """It can be brought back until the next time."""
        self._store(self.era + 1, frozenset(), self.deeds)

    def bring_back(self) -> None:
        self._store(self.era, self.deeds | self.earlier, self.earlier)

    def take(self, fields: dict[str, Any], edition: int) -> None:
        era = fields.get("era")
        if type(era) is not int:
            raise damaged()
        theirs = {era: _deeds(fields.get("deeds")), era - 1: _deeds(fields.get("earlier"))}
        ours, last = {self.era: self.deeds, self.era - 1: self.earlier}, max(era, self.era)
        deeds, earlier = (frozenset([*ours.get(at, ()), *theirs.get(at, ())]) for at in (last, last - 1))
        if edition == self.edition and theirs == {last: deeds, last - 1: earlier}:
            self.era, self.deeds, self.earlier = last, deeds, earlier
            self.visitor.attempt += 1
        else:
            self._store(last, deeds, earlier)

    def open_file(self, content: bytes) -> int:
        """Add a saved file's deeds to these, and say how many were new."""
        if not fits(len(content)):
            raise InputError(f"That file is over {MEGABYTES} MB, so it is not saved progress.")
        try:
            plain = json.loads(content)
        except (ValueError, RecursionError):
            plain = None
        match plain:
            case {"format": str(name), "version": int(version)} if name == FORMAT and version > self.version:
                raise InputError(f"That file is in format {version}. Update Splitwood to open it.")
            case {"format": str(name), "version": int(version)} if name == FORMAT and version > 0:
                try:
                    new = _deeds(plain.get("deeds")) - self.deeds
                except InputError:
                    raise InputError("That file is damaged, so nothing was taken from it.") from None
                self._store(self.era, self.deeds | new, self.earlier)
                return len(new)
        raise InputError("That file is not progress that Splitwood saved.")

    def _store(self, era: int, deeds: frozenset[Deed], earlier: frozenset[Deed]) -> None:
        if not self.put({"era": era, "deeds": sorted(deeds), "earlier": sorted(earlier)}):
            raise InputError(f"With that, your progress would be {TOO_LARGE}.")
        self.era, self.deeds, self.earlier = era, deeds, earlier
        self.visitor.attempt += 1


def saved(deeds: Iterable[Deed]) -> bytes:
    return json.dumps({"format": FORMAT, "version": Progress.version, "deeds": sorted(deeds)}).encode()


def _deeds(plain: object) -> frozenset[Deed]:
    if not isinstance(plain, list):
        raise damaged()
    return frozenset(map(_deed, plain))


def _deed(plain: object) -> Deed:
    match plain:
        case [int(at), str(kind), str(name), str(outcome)] if 0 <= at <= _LATEST:
            if max(map(len, (kind, name, outcome))) <= _LONGEST_NAME:
                return Deed(at, kind, name, outcome)
    raise damaged()
