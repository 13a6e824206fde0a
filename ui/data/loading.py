"""What a visitor is loading on the data page, and what came of it. It is theirs alone."""

from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from core.data.options import AUTOMATIC, ReadOptions
from core.errors import InputError
from lessons.kit.jobs import Job
from lessons.kit.own_table import OwnTable
from ui import own_data
from ui.address import visit
from ui.data import record
from ui.data.reading import NAMES, Draft, File, Reading, read
from ui.jobs.waiting import LONG, Cancelled
from ui.kept import TOO_LARGE


@dataclass
class Loading:
    draft: Draft | None = None
    reading: Reading | None = None  # the latest
    in_use: Reading | None = None  # the latest that gave a table
    restored: Draft | None = None  # from the browser, until it has been read
    lost: str | None = None  # why the browser has no table to give back
    work: dict[str, Any] = field(default_factory=dict)  # what the editor and the drawing hold

    def start(self, file: File, options: ReadOptions = AUTOMATIC) -> None:
        self.draft = Draft(file, replace(options, names=NAMES))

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

    def put_away(self) -> None:
        """The table goes from the lessons, from this server and from the browser."""
        self.draft = self.reading = self.in_use = self.restored = self.lost = None
        visit().kept["table"].put(None)
        own_data.forget()

    def forget(self) -> None:
        self.put_away()
        self.work = {}
        st.session_state["data-pasted"] = ""

    def restore(self, text: str) -> None:
        """Take what the browser has kept. It is read at once, on whichever page the visitor is."""
        kept = record.from_text(text)
        if isinstance(kept, str):
            self.lost = f"{kept} was {TOO_LARGE}, so load it again."
        else:
            self.draft = self.restored = kept

    @property
    def is_restoring(self) -> bool:
        return self.restored is not None and self.restored is self.draft

    def read(self) -> Reading | None:
        """Read the draft if it has changed. A table that reads well becomes the lessons' data."""
        draft = self.draft
        if draft and not (self.reading and self.reading.draft == draft):
            seconds = sum(file.seconds for file in (draft.file, draft.second) if file)
            last = self.reading if seconds < LONG else None  # its cells are not worth sending to a worker
            try:
                reading = Job("Reading the table", seconds, read, (draft, last)).result()
            except Cancelled as cancelled:
                return Reading(draft, error=str(cancelled))
            except InputError as error:
                reading = Reading(draft, error=str(error))
            self._take(replace(reading, draft=draft))  # files compare by identity, and a copy came back
        return self.reading

    def _take(self, reading: Reading) -> None:
        if reading.data is not None:
            own_data.keep(OwnTable(reading.data, reading.validation), is_chosen=not self.is_restoring)
            kept = visit().kept["table"]
            if not self.is_restoring and not kept.put(record.fields(reading.draft)):
                kept.put(record.too_large(reading.draft))
                kept.is_too_large = True
            self.in_use, self.lost = reading, None
        self.reading, self.restored = reading, None  # last, since the run may be cut short before here


def current_loading() -> Loading:
    loading: Loading = st.session_state.setdefault("data-loading", Loading())
    return loading
