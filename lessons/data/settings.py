"""Every choice that the reader makes can be made by hand. It is kept with the file, not in the URL."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from core.data.options import DECIMALS, NO_HEADER, SEPARATORS, ReadOptions
from core.data.reader import Cells
from lessons.kit.fields import OneOf, Several, as_typed
from lessons.kit.loading import Loading
from lessons.kit.reading import LABELS, NAMES, Reading, fitted
from lessons.kit.screen import Control, Screen

_ENCODINGS = (
    "utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257",
    "cp874", "mac-roman", "gb18030", "big5", "cp932", "euc-jp", "cp949",
)  # fmt: skip
_TASKS = {"Classification": False, "Regression": True}
_LINES = 100  # on offer, for a header or the first row
_ASKED = "choices asked for"
_EVERYDAY = ("target", "regression", "features", "sheet")


def fill_form(screen: Screen, reading: Reading) -> None:
    """A rare choice comes out of the fold when a message asks for it, and stays out with that file."""
    options = fitted(reading.upload.options, reading.cells) if reading.cells else reading.upload.options
    choices = _Choices(screen.visitor.loading, reading, options)
    screen.form.more_title = "How it is read"
    origin, asked = screen.visitor.memory.get(_ASKED, ("", ()))
    asked = {*(asked if origin == reading.upload.file.origin else ())}
    screen.visitor.memory[_ASKED] = reading.upload.file.origin, asked
    for control in choices.every():
        choice = control.field.name
        if getattr(options, choice) in (None, ()) and any(NAMES[choice] in error for error in reading.errors):
            asked.add(choice)
        lines = screen.form.lines if choice in (*_EVERYDAY, *asked) else screen.form.more
        lines.append([control])


@dataclass(frozen=True)
class _Choices:
    """The app keeps a control after its table has gone, so none holds on to that."""

    loading: Loading
    reading: Reading
    options: ReadOptions

    def every(self) -> Iterator[Control]:
        if self.reading.cells:
            yield from self._roles(self.reading.cells)
            yield from self._types(self.reading.cells)
        if not self.reading.upload.file.is_ours:
            yield from self._format(self.reading.cells)

    def _roles(self, cells: Cells) -> Iterator[Control]:
        data, options, choose = self.reading.data, self.options, self.loading.choose
        columns = [name for name in cells.header if name != options.count] or list(cells.header)
        target = data.target.name if data else options.target
        others = [name for name in columns if name != (target or columns[-1])]
        features = data.feature_names if data else others if options.features is None else options.features

        def choose_target(name: str) -> None:
            if name in columns:
                choose(target=name, regression=None)

        # With no table yet, no target is shown as chosen, so that even the last column can be.
        titles = ({} if target else {"": "Automatic"}) | {name: name for name in columns}
        yield Control(OneOf("target", LABELS["target"], "", options=titles), target or "", choose_target)
        task = ("Regression" if data.is_regression else "Classification") if data else None
        yield self._pick("regression", _TASKS, task)
        yield self._columns("features", others, features, lambda names: choose(features=names))
        yield self._pick("count", {name: name for name in cells.header}, (data and data.count) or "none")

    def _types(self, cells: Cells) -> Iterator[Control]:
        def setter(choice: str, other: str) -> Callable[[tuple[str, ...]], None]:
            rest, choose = getattr(self.options, other), self.loading.choose
            return lambda names: choose(
                **{choice: names, other: tuple(name for name in rest if name not in names)}
            )

        for choice, other in (("numeric", "categorical"), ("categorical", "numeric")):
            yield self._columns(choice, cells.header, getattr(self.options, choice), setter(choice, other))
        yield self._pick("exact_labels", {"keep Aa and aa apart": True, "merge Aa and aa": False})
        yield self._pick("decimal", DECIMALS)
        yield self._pick("day_first", {"day first": True, "month first": False})

    def _format(self, cells: Cells | None) -> Iterator[Control]:
        if len(self.reading.sheets) > 1:
            yield self._pick("sheet", {sheet: sheet for sheet in self.reading.sheets})
        if not self.reading.sheets:
            yield self._pick(
                "encoding", {name: name for name in _ENCODINGS}, cells.encoding if cells else None
            )
            if cells and cells.separator is None:  # ARFF leaves nothing else open
                return
            found = (name for name, mark in SEPARATORS.items() if cells and mark == cells.separator)
            yield self._pick("separator", SEPARATORS, next(found, None))
        chosen = filter(None, (self.options.header_row, self.options.first_row))
        lines = {f"line {line}": line for line in (*range(1, _LINES + 1), *chosen)}
        header = f"line {cells.header_row}" if cells and cells.header_row else "none"
        yield self._pick("header_row", {"none": NO_HEADER} | lines, header if cells else None)
        yield self._pick("first_row", lines, f"line {cells.lines[0]}" if cells else None)

    def _pick(self, choice: str, values: Mapping[str, Any], found: str | None = None) -> Control:
        """One of the named values, or else whatever the reader finds."""
        chosen = next((name for name, value in values.items() if value == getattr(self.options, choice)), "")
        automatic = f"{found} (auto)" if found and not chosen else "Automatic"
        field = OneOf(choice, LABELS[choice], "", options=as_typed([automatic, *values]))
        choose = self.loading.choose
        return Control(field, chosen or automatic, lambda name: choose(**{choice: values.get(name)}))

    def _columns(
        self,
        choice: str,
        offered: Sequence[str],
        chosen: Sequence[str],
        take: Callable[[tuple[str, ...]], None],
    ) -> Control:
        names = {quote(name, safe=" "): name for name in offered}  # a key has no commas
        keys = tuple(quote(name, safe=" ") for name in chosen if name in offered)
        field = Several(choice, LABELS[choice], (), options=names)
        return Control(field, keys, lambda text: take(tuple(names[k] for k in text.split(",") if k in names)))
