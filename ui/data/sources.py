"""The four ways to bring a table. Each ends in a file for the one reader."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any
from uuid import uuid4

import streamlit as st

from core import limits
from core.data import catalog
from core.data.export import rows_to_csv, to_csv
from core.data.options import ReadOptions
from core.data.reader.grid import FORMATS
from lessons.data import SOURCE, files
from lessons.kit.loading import Loading
from lessons.kit.own_table import OWN, ROLES
from lessons.kit.reading import File, Reading
from lessons.kit.screen import Form, Screen
from render import palette
from render.markup import fine_print
from ui.component import mount
from ui.page import page_title, plain_errors
from ui.streamlit_private import DeltaGenerator
from ui.text import show
from ui.uploads import upload_box
from ui.widgets import draw_form

_MEGABYTES = limits.FILE_BYTES // 1000**2
_DRAWING = "drawing"
_CLASSES = "ABCD"
_SIDE = 10  # of the plane to draw on


_WINDOW, _ABOVE_PANELS = 768, 150  # pixels


def show_sources(screen: Screen) -> DeltaGenerator:
    """Gives the place that is left for the player."""
    loading = screen.visitor.loading
    window = st.session_state.setdefault("window-height", _WINDOW)
    mount("height", key="height", data=window, on_height_change=_take_height)
    header = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="data-header")
    with header:
        page_title("data")
        screen.form = Form()
        source = screen.control(SOURCE, labelled=False)
        draw_form(screen.form)
    bring, understood = st.columns([1, 2.4] if source in ("upload", "paste") else 2, gap="medium")
    ways = {"upload": _show_upload, "paste": _show_paste, "edit": _show_editor, "draw": _show_drawing}
    with bring, plain_errors():
        ways[source](loading, min(max(window - _ABOVE_PANELS, 440), 900))
    if (reading := loading.read()) and (data := reading.data):
        name, make = files.csv_name(data), partial(to_csv, data)
        header.space("stretch")
        header.download_button("Download CSV", make, name, "text/csv", on_click="ignore", size="small")
    return understood


def _take_height() -> None:
    if isinstance(reported := st.session_state["height"].get("height"), int):
        st.session_state["window-height"] = reported


def _work() -> dict[str, Any]:
    """What the paste box, the editor and the drawing hold, until the table is forgotten."""
    work: dict[str, Any] = st.session_state.setdefault("data-work", {"paste": f"data-pasted-{uuid4()}"})
    return work


def _upload(label: str, key: str, take: Callable[[File], None]) -> None:
    upload_box(label, key, _MEGABYTES, lambda name, content: take(File(name, content)))


def _show_upload(loading: Loading, height: int) -> None:
    _upload(f"A {FORMATS} file", "data-file", loading.start)
    show(
        fine_print(
            [files.LIMITS, f"{files.KEPT} The server holds it in memory, and shows it to nobody else."]
        )
    )
    reading = loading.read()
    for role in ROLES if reading and reading.data else ():
        if reading and role not in reading.upload.others:
            with st.expander(f"Add a {role} file"):
                _upload(files.ABOUT[role], f"data-{role}", partial(loading.give, role))


def _show_paste(loading: Loading, height: int) -> None:
    with st.form("data-paste", border=False):
        text = st.text_area(
            files.PASTE,
            height=height - 60,
            placeholder=files.PASTE_EXAMPLE,
            key=_work()["paste"],
            persist_state="session",
        )
        if st.form_submit_button("Read it", type="primary"):
            loading.paste(text)


@dataclass
class _Copy:
    """The table in the editor."""

    origin: str  # a bundled name, or OWN
    name: str
    header: tuple[str, ...]
    start: list[list[str]]  # what the widget was given
    rows: list[list[str]]  # with the edits
    file: File | None  # the file with the loading that these rows stand for
    count: str | None  # the column of counts
    key: str = field(default_factory=lambda: f"data-editor-{uuid4()}")


def _show_editor(loading: Loading, height: int) -> None:
    loading.read()
    own = loading.reading if loading.reading and loading.reading.cells else loading.in_use
    held = _work().get("copy")
    if own and own.upload.file not in (_work().get("offered"), held and held.file):
        st.session_state["data-origin"] = OWN  # a table has come from elsewhere
    _work()["offered"] = own and own.upload.file
    names = ({OWN: "Your table"} if own else {}) | {name: name for name in catalog.CATALOG}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        origin = st.selectbox(
            "Start from",
            list(names),
            format_func=names.__getitem__,
            key="data-origin",
            width=230,
            persist_state="session",
        )
        copy = _work().get("copy")
        if not copy or copy.origin != origin or (copy.file and own and own.upload.file is not copy.file):
            copy = _work()["copy"] = _copy_of(origin, own)
        is_wanted = origin != OWN and st.button("Use this copy", help="Any edit does this too.")
    if copy is None:
        st.info(f"The editor takes up to {limits.EDITED_ROWS:,} rows. Edit a larger table in a spreadsheet.")
        return
    rows = _edited(copy, height - 80)
    if rows != copy.rows or is_wanted:
        content = rows_to_csv([copy.header, *rows])
        if loading.upload and loading.upload.file is copy.file:
            file = loading.revise(copy.name, content)
        else:
            file = File(copy.name, content, is_ours=True)
            loading.start(file, ReadOptions(count=copy.count))
        copy.rows, copy.file = rows, file


def _copy_of(origin: str, own: Reading | None) -> _Copy | None:
    if origin == OWN and own and own.cells:
        cells, file, name = own.cells, own.upload.file, own.upload.file.name
        cells = replace(cells, count=own.upload.options.count or cells.count)
    else:
        cells, file, name = catalog.cells(origin), None, origin
    if len(cells.lines) > limits.EDITED_ROWS:
        return None
    rows = [list(row) for row in zip(*cells.columns, strict=True)]
    return _Copy(
        origin, f"{name.removesuffix(' (copy)')} (copy)", cells.header, rows, rows, file, cells.count
    )


def _edited(copy: _Copy, height: int) -> list[list[str]]:
    import pandas as pd

    if copy.key not in st.session_state:  # the widget has been off the screen, and has lost its edits
        copy.start = copy.rows
    places = [f"c{place}" for place in range(len(copy.header))]
    edited = st.data_editor(
        pd.DataFrame(copy.start, columns=places, dtype=object),
        column_config=dict(zip(places, map(st.column_config.TextColumn, copy.header), strict=True)),
        num_rows="dynamic",
        hide_index=True,
        height=height,
        row_height=28,
        placeholder="",
        key=copy.key,
        alt="The cells of the copy",
    )
    return [[cell if isinstance(cell, str) else "" for cell in row] for row in edited.to_numpy().tolist()]


def _take_stroke(loading: Loading, work: dict[str, Any]) -> None:
    match stroke := st.session_state.get("data-plane", {}).get("stroke"):
        case {"edition": edition, "points": list(sent)} if edition == work.get("edition"):
            if (
                stroke == work.get("stroke")
                or len(sent) > limits.DRAWN_POINTS
                or not all(map(_is_point, sent))
            ):
                return
        case _:
            return
    if len({label for *_, label in sent}) > 1:
        rows = [(f"{x:g}", f"{y:g}", _CLASSES[label]) for x, y, label in sent]
        work["drawn"] = File(_DRAWING, rows_to_csv([("x1", "x2", "class"), *rows]), True, edition)
        loading.start(work["drawn"])
    elif _drawing_in_use(loading):
        work["drawn"] = None
        loading.put_away()
    work["points"], work["stroke"] = sent, stroke


def _show_drawing(loading: Loading, height: int) -> None:
    work = _work()
    _take_stroke(loading, work)
    loading.read()
    pens = [
        {"name": name, "colour": palette.colour(index), "glyph": palette.glyph(index)}
        for index, name in enumerate(_CLASSES)
    ]
    plane = {"pens": pens, "side": _SIDE, "most": limits.DRAWN_POINTS, "height": height - 110}
    drawn = _drawing_in_use(loading)
    if drawn and drawn.cells and drawn.upload.file is not work.get("drawn"):  # it was kept, or has come back
        rows = zip(*drawn.cells.columns, strict=True)
        work["points"] = [[float(x), float(y), _CLASSES.index(name)] for x, y, name in rows]
        work["drawn"], work["edition"] = drawn.upload.file, drawn.upload.file.origin
    plane["points"] = work.get("points", [])
    plane["edition"] = work.setdefault("edition", str(uuid4()))  # a new one starts a new plane
    mount("data_draw", key="data-plane", data=plane, on_stroke_change=lambda: None)


def _drawing_in_use(loading: Loading) -> Reading | None:
    used = loading.in_use
    return used if used and used.upload.file.is_ours and used.upload.file.name == _DRAWING else None


def _is_point(point: object) -> bool:
    match point:
        case [int() | float() as x, int() | float() as y, int() as label]:
            return 0 <= x <= _SIDE and 0 <= y <= _SIDE and 0 <= label < len(_CLASSES)
    return False
