"""The visitor's own walkthrough, with its earlier versions for Undo."""

import json
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from core.errors import InputError
from core.notation import listing
from lessons.kit.kept import TOO_LARGE, Record, damaged, fits, squeezed, unsqueezed
from lessons.kit.own_table import OWN, OwnTable
from lessons.walkthrough import MOST_SCREENS, Slide, Walkthrough, read, save

if TYPE_CHECKING:
    from lessons.kit.screen import Visitor

_UNDO_DEPTH = 20
_MOST_CELLS = 2_500_000  # of a table, past which no time is spent on trying to fit it
_MOST_BYTES = 30_000_000  # before compression


class Draft(Record):
    """Version 1 was one walkthrough's `file`. Version 2 has `versions`, which share their `tables`."""

    name, version = "walkthrough", 2

    def __init__(self, visitor: "Visitor") -> None:
        super().__init__(visitor)
        self.versions = [Walkthrough("My walkthrough")]  # the one in hand comes last
        self._sent = {0: self.current}  # by edition, to tell what another tab has changed since
        self._squeezed: dict[str, str] = {}  # the tables that the record holds, by token
        self._is_undo_kept = True

    @property
    def current(self) -> Walkthrough:
        return self.versions[-1]

    def revise(self, walkthrough: Walkthrough) -> None:
        self.versions = [*self.versions[-_UNDO_DEPTH:], walkthrough]
        self._store()

    def undo(self) -> None:
        if len(self.versions) > 1:
            self.versions.pop()
            self._store()

    def add(self, slide: Slide) -> None:
        if len(self.current.slides) >= MOST_SCREENS:
            raise InputError(f"A walkthrough has at most {MOST_SCREENS} screens.")
        self.revise(replace(self.current, slides=(*self.current.slides, slide)))

    def place_of(self, key: str) -> int | None:
        """None for a screen that has gone, as after a click in another tab."""
        return next((place for place, slide in enumerate(self.current.slides) if slide.key == key), None)

    def reword(self, key: str, **words: Any) -> None:
        self._arrange([replace(one, **words) if one.key == key else one for one in self.current.slides])

    def remove(self, key: str) -> None:
        self._arrange([slide for slide in self.current.slides if slide.key != key])

    def move(self, key: str, by: int) -> None:
        slides, place = list(self.current.slides), self.place_of(key)
        if place is not None:
            slides.insert(max(place + by, 0), slides.pop(place))
            self._arrange(slides)

    def _arrange(self, slides: list[Slide]) -> None:
        if list(map(_wording, slides)) != list(map(_wording, self.current.slides)):
            self.revise(replace(self.current, slides=tuple(slides)))

    def forget(self, table: OwnTable) -> None:
        """Undo must not bring back a table that the visitor wants gone."""
        free = [one for one in self.versions[:-1] if all(own.token != table.token for own in one.tables)]
        if len(free) < len(self.versions) - 1:
            self.versions, self._sent = [*free, self.current], {}
            self._store()

    @property
    def warning(self) -> str | None:
        own = self.visitor.table.lent_as if self.visitor.table else None
        slides = enumerate(self.current.slides, 1)
        missing = [
            str(n) for n, slide in slides if slide.lacks_table and slide.settings.get("table", "") != own
        ]
        unkept = [table.data.name for table in self.current.tables if table.token not in self._squeezed]
        if refusal := super().warning:
            return refusal
        if unkept:
            return f"With {listing(unkept)}, your walkthrough is {TOO_LARGE}. The rest is kept, so save it."
        if missing:
            return (
                f"The table of screen {listing(missing)} is missing, as it was {TOO_LARGE}. "
                "Open the saved walkthrough."
            )
        return None if self._is_undo_kept else "Your browser has no room for all that Undo would bring back."

    def _store(self) -> None:
        """The version in hand first, then its tables from the smallest, then what Undo needs."""
        texts, tables, size, is_whole = [], {}, 0, []
        for version in reversed(self.versions):
            text = _without_tables(version)
            if not fits(size := size + len(text) + 100):
                break
            texts.append(text)
            for table in sorted(version.tables, key=lambda table: table.cells):
                if table.token not in tables and table.cells <= _MOST_CELLS:
                    content = table.squeezed if len(table.as_json) <= _MOST_BYTES else None
                    if content and fits(size + len(content) + 100):
                        tables[table.token], size = content, size + len(content) + 100
            is_whole.append(all(table.token in tables for table in version.tables))
        self._squeezed, self._is_undo_kept = tables, len(self.versions) < 2 or is_whole[1:2] == [True]
        self.is_refused = not (texts and self.put({"versions": texts[::-1], "tables": list(tables.values())}))
        self._sent = dict([*self._sent.items()][-_UNDO_DEPTH:]) | {self.edition: self.current}

    def take(self, fields: dict[str, Any], edition: int) -> None:
        # A table that is here already stays, though the browser may have had no room for it.
        here = {table.lent_as: table for version in self.versions for table in version.tables}
        match fields:
            case {"version": 1, "file": file}:
                versions = [_keyed_by_place(read(unsqueezed(file, _MOST_BYTES)))]
                stored = versions[0].tables
            case {"versions": [_, *_] as texts, "tables": list(contents)}:
                stored = [OwnTable.from_plain(_json(content)) for content in contents]
                known = {table.lent_as: table for table in stored} | here
                versions = [_with_tables(_json(text), known) for text in texts[-_UNDO_DEPTH - 1 :]]
            case _:
                raise damaged()
        if edition == self.edition:
            self.versions, self._squeezed = versions, {table.token: "" for table in stored}
            self._sent[edition] = self.current
        else:
            joined = _joined(self._sent.get(edition, Walkthrough("")), self.current, versions[-1])
            self.versions = versions
            self.revise(joined)
        self.visitor.attempt += 1


def _joined(before: Walkthrough, ours: Walkthrough, theirs: Walkthrough) -> Walkthrough:
    """Two tabs have changed one walkthrough. Theirs, with the changes that were made here."""
    old, new = ({slide.key: slide for slide in one.slides} for one in (before, ours))
    changed = {key: one for key, one in new.items() if key not in old or _wording(one) != _wording(old[key])}
    slides = {
        slide.key: slide for slide in theirs.slides if slide.key in new or slide.key not in old
    } | changed
    title = theirs.title if ours.title == before.title else ours.title
    return replace(theirs, title=title, slides=tuple(slides.values())[:MOST_SCREENS])


def _wording(slide: Slide) -> tuple[str, str, str]:
    return slide.key, slide.title, slide.note


def _keyed_by_place(walkthrough: Walkthrough) -> Walkthrough:
    """Version 1 has no keys, and every tab must give its screens the same ones."""
    slides = (replace(slide, key=f"first{place}") for place, slide in enumerate(walkthrough.slides))
    return replace(walkthrough, slides=tuple(slides))


def _without_tables(walkthrough: Walkthrough) -> str:
    """A screen names its table by what that holds, so it never takes another for it."""
    slides = (
        replace(slide, table=None, settings=slide.settings | {"data": "link", "table": slide.table.lent_as})
        if slide.table
        else slide
        for slide in walkthrough.slides
    )
    file = save(replace(walkthrough, slides=tuple(slides))).decode()
    return squeezed(json.dumps({"file": file, "keys": [slide.key for slide in walkthrough.slides]}).encode())


def _with_tables(plain: object, tables: dict[str, OwnTable]) -> Walkthrough:
    match plain:
        case {"file": str(file), "keys": list(keys)}:
            walkthrough = read(file.encode(errors="replace"))
        case _:
            raise damaged()
    if not len(set(map(str, keys))) == len(keys) == len(walkthrough.slides):
        raise damaged()
    slides = []
    for slide, key in zip(walkthrough.slides, map(str, keys), strict=True):
        settings = dict(slide.settings)
        if table := tables.get(settings.get("table", "")):
            settings = {name: text for name, text in settings.items() if name != "table"} | {"data": OWN}
        slides.append(replace(slide, key=key, settings=settings, table=table))
    return replace(walkthrough, slides=tuple(slides))


def _json(content: object) -> object:
    try:
        return json.loads(unsqueezed(content, 4 * _MOST_BYTES))
    except (ValueError, RecursionError):
        raise damaged() from None
