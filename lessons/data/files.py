"""Bringing files and dropping them. A host that has boxes for files draws those in place of `boxes`."""

import base64
from collections.abc import Callable
from functools import partial
from pathlib import PurePath

from core import limits
from core.data.dataset import Dataset
from core.data.export import to_csv
from core.data.reader.grid import FORMATS, too_large
from core.notation import count
from lessons.kit.events import sent_file
from lessons.kit.kept import MEGABYTES
from lessons.kit.loading import Loading
from lessons.kit.own_table import ROLES
from lessons.kit.reading import PASTED, File, Reading
from lessons.kit.screen import Screen
from render.frame import Item, Panel, Text, column, line
from render.markup import fine_print, paragraph, tag

LIMITS = f"Up to {limits.ROWS:,} rows, {limits.COLUMNS} columns and {limits.CLASSES} classes."
KEPT = f"This browser keeps the file until you press Forget it, if it compresses to {MEGABYTES} MB."
PASTE, PASTE_EXAMPLE = (
    "Cells copied from a spreadsheet, or lines of CSV",
    "sky,wind,play\nsunny,weak,yes\nrain,strong,no",
)
ABOUT = {
    "validation": "Rows to make choices on, such as where to prune. Without them, lessons hold some out.",
    "test": "Rows that only report how good a model is. Without them, lessons hold some out.",
}
_SHOWN_BYTES = 500_000
_LINKED_CELLS = 100_000  # in a table that a link in the frame can carry as a download


def boxes(loading: Loading, reading: Reading | None) -> Panel:
    def paste(text: str) -> None:
        if text.strip():
            loading.paste(text)

    # What was pasted stays in its box, to be mended. HTML drops the box's first line break.
    file = reading.upload.file if reading else None
    is_shown = file and file.name == PASTED and len(file.content) <= _SHOWN_BYTES
    text = file.content.decode(errors="replace") if file and is_shown else ""
    box = tag(
        "textarea", f"\n{text}", data_action="paste", rows=4, placeholder=PASTE_EXAMPLE, aria_label=PASTE
    )
    others = [
        _opener(role, f"Add a {role} file", partial(loading.give, role), ABOUT[role])
        for role in (ROLES if reading and reading.data else ())
        if reading and role not in reading.upload.others
    ]
    return column(
        _opener("file", "Open a file", loading.start, f"{FORMATS}. {LIMITS}"),
        Text(
            tag("div", tag("span", "Or paste cells", kind="sw-label"), box, kind="sw-paste"),
            actions={"paste": paste},
        ),
        # Leaving the box sends its text, so the button only gives the visitor somewhere to click.
        tag("button", "Read it", kind="sw-button"),
        *others,
        fine_print([f"It never leaves this device. {KEPT}"]),
    )


def _opener(action: str, label: str, take: Callable[[File], None], about: str) -> Panel:
    field = tag("input", type="file", data_action=action, data_most=limits.FILE_BYTES)
    kind = "sw-button sw-opener sw-primary" if action == "file" else "sw-button sw-opener"
    markup = tag("label", label, field, kind=kind) + fine_print([about])
    return Text(markup, actions={action: lambda sent: take(_file(sent))})


def _file(sent: str) -> File:
    file = File(*sent_file(sent))
    if len(file.content) > limits.FILE_BYTES:
        raise too_large(file.name)
    return file


def ways_back(loading: Loading, in_use: Reading | None) -> Item:
    """To the table that lessons still use, if the latest file gave none, and to those that were replaced."""
    uploads = [*([in_use.upload] if in_use else []), *loading.earlier]
    if not uploads:
        return None
    words = f"Lessons still use {in_use.upload.file.name}, as it was." if in_use else "Replaced, but kept:"
    buttons = (
        _button(f"back:{upload.file.origin}", f"Back to {upload.file.name}", partial(loading.go_back, upload))
        for upload in uploads
    )
    return line(paragraph(words), *buttons)


def buttons(screen: Screen, reading: Reading | None) -> list[Item]:
    loading = screen.visitor.loading
    removers = [
        _button(f"remove:{role}", f"Remove the {role} file", partial(loading.give, role, None))
        for role in (reading.upload.others if reading else ())
    ]
    data = None if screen.visitor.has_file_boxes or not reading else reading.data
    download = _download(data) if data and data.X.size <= _LINKED_CELLS else None
    forget = _button("forget", "Forget it", partial(_forget, screen))
    return [
        *removers,
        download,
        forget if reading or loading.earlier or loading.lost else None,
    ]


def csv_name(data: Dataset) -> str:
    return f"{PurePath(data.name).stem}.csv"


def _download(data: Dataset) -> Item:
    address = f"data:text/csv;base64,{base64.b64encode(to_csv(data)).decode()}"
    return tag("a", "Download CSV", kind="sw-button sw-opener", href=address, download=csv_name(data))


def _button(action: str, label: str, press: Callable[[], object]) -> Text:
    return Text(
        tag("button", label, kind="sw-button", data_action=action), actions={action: lambda _: press()}
    )


def _forget(screen: Screen) -> None:
    visitor = screen.visitor
    table = visitor.table
    visitor.loading.forget()
    tokens = [slide.table.token for slide in visitor.walkthrough.slides if slide.table]
    if table and (screens := tokens.count(table.token)):
        screen.notices.append(
            f"Your walkthrough still has a copy of the table, for {count(screens, 'screen')}. "
            "Remove the screens to be rid of it."
        )
