"""What a visitor is loading on the data page, and what came of it. It is kept in their session alone."""

from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from core.data.dataset import Dataset
from core.data.options import AUTOMATIC, PLAIN_CSV, ReadOptions
from core.data.reader import Cells, build_dataset, read_cells, read_like, sheet_names
from core.errors import InputError
from lessons.kit.jobs import Job
from ui import own_data

_OURS = replace(PLAIN_CSV, on_page=True)


@dataclass(frozen=True, eq=False)
class File:
    name: str
    content: bytes
    is_ours: bool = False  # written by the editor or the drawing, so that its format is known

    @property
    def is_long(self) -> bool:
        """To read. The bar is low because a workbook is compressed."""
        return len(self.content) > 300_000


@dataclass(frozen=True)
class Draft:
    """All that decides the table. Its settings name the visitor's columns, so they stay out of the URL."""

    file: File
    options: ReadOptions
    second: File | None = None


@dataclass(frozen=True)
class Reading:
    """As much of a draft as could be read, and why no more could."""

    draft: Draft
    sheets: tuple[str, ...] = ()
    cells: Cells | None = None
    data: Dataset | None = None
    validation: Dataset | None = None
    error: str | None = None


@dataclass
class Desk:
    draft: Draft | None = None
    reading: Reading | None = None  # the latest
    in_use: Reading | None = None  # the latest that gave a table
    work: dict[str, Any] = field(default_factory=dict)  # what the editor and the drawing hold

    def start(self, file: File, options: ReadOptions = AUTOMATIC) -> None:
        self.draft = Draft(file, replace(options, on_page=True))

    def revise(self, file: File) -> None:
        """Other cells under the same settings."""
        if self.draft:
            self.draft = replace(self.draft, file=file)

    def choose(self, **choices: Any) -> None:
        if self.draft:
            self.draft = replace(self.draft, options=replace(self.draft.options, **choices))

    def validate_on(self, second: File | None) -> None:
        if self.draft:
            self.draft = replace(self.draft, second=second)

    def go_back(self) -> None:
        self.reading = self.in_use
        self.draft = self.in_use.draft if self.in_use else None

    def forget(self) -> None:
        st.session_state.pop("data-desk")
        st.session_state["data-pasted"] = ""
        own_data.forget()

    def read(self) -> Reading | None:
        """Read the draft if it has changed. A table that reads well becomes the lessons' data."""
        if self.draft and not (self.reading and self.reading.draft == self.draft):
            is_long = any(file and file.is_long for file in (self.draft.file, self.draft.second))
            last = None if is_long else self.reading
            reading = Job("Reading the table", is_long, _read, (self.draft, last)).result()
            self.reading = replace(
                reading, draft=self.draft
            )  # files compare by identity, and a copy came back
            if reading.data is not None:
                self.in_use = self.reading
                own_data.keep(reading.data, reading.validation)
        return self.reading


def open_desk() -> Desk:
    desk: Desk = st.session_state.setdefault("data-desk", Desk())
    return desk


def _read(draft: Draft, last: Reading | None = None) -> Reading:
    file, reading = draft.file, Reading(draft)
    try:
        if last and last.cells and _format(last.draft) == _format(draft):
            sheets, cells = last.sheets, last.cells
        else:
            sheets = sheet_names(file.content, file.name)
            reading = replace(reading, sheets=sheets)
            cells = read_cells(file.content, file.name, _OURS if file.is_ours else draft.options)
        reading = replace(reading, sheets=sheets, cells=cells)
        options = fitted(draft.options, cells)
        data = build_dataset(cells, file.name, options)
        reading = replace(reading, data=data)
        if second := draft.second:
            reading = replace(reading, validation=read_like(second.content, second.name, data, options))
    except InputError as error:
        return replace(reading, error=str(error))
    return reading


def _format(draft: Draft) -> list[object]:
    """What decides the cells."""
    options = draft.options
    return [draft.file, options.sheet, options.encoding, options.separator, options.header_row]


def fitted(options: ReadOptions, cells: Cells) -> ReadOptions:
    """The choices that apply to these columns. The rest wait, in case the format is changed back."""

    def present(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in names if name in cells.header)

    count = options.count if options.count in cells.header else cells.count
    target = options.target if options.target in cells.header and options.target != count else None
    features = options.features
    if features:
        features = tuple(name for name in present(features) if name not in (target, count)) or None
    return replace(
        options,
        count=count,
        target=target,
        features=features,
        numeric=present(options.numeric),
        categorical=present(options.categorical),
    )
