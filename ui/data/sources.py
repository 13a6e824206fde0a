"""The four ways to bring a table. Each ends in a file for the one reader."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from uuid import uuid4

import streamlit as st

from core import limits
from core.data import catalog
from core.data.export import rows_to_csv
from core.data.options import ReadOptions
from core.data.reader import Cells
from core.data.reader.grid import FORMATS
from lessons.kit.own_table import OWN
from render import palette
from render.markup import fine_print, paragraph
from ui.component import mount
from ui.data.loading import Loading
from ui.data.reading import File, Reading
from ui.kept import MEGABYTES
from ui.text import show
from ui.uploads import upload_box

_MEGABYTES = limits.FILE_BYTES // 1000**2
_DRAWING = "drawing"
_CLASSES = "ABCD"
_SIDE = 10  # of the plane to draw on


def _upload(label: str, key: str, take: Callable[[File], None]) -> None:
    upload_box(label, key, _MEGABYTES, lambda name, content: take(File(name, content)))


def show_upload(loading: Loading, height: int) -> None:
    _upload(f"A {FORMATS} file", "data-file", loading.start)
    show(
        fine_print(
            [
                f"Up to {limits.ROWS:,} rows, {limits.COLUMNS} columns and {limits.CLASSES} classes.",
                f"This browser keeps the file until you press Forget it, if it compresses to {MEGABYTES} MB. "
                "The server holds it in memory while you work, and shows it to nobody else.",
            ]
        )
    )


def show_second(loading: Loading) -> None:
    if loading.draft and loading.draft.second:
        show(paragraph(loading.draft.second.name))
        st.button("Remove it", on_click=loading.validate_on, args=(None,))
    else:
        label = "A second file with the same columns. Without one, lessons hold out rows."
        _upload(label, "data-second", loading.validate_on)


def show_paste(loading: Loading, height: int) -> None:
    with st.form("data-paste", border=False):
        text = st.text_area(
            "Cells copied from a spreadsheet, or lines of CSV",
            height=height - 60,
            placeholder="sky,wind,play\nsunny,weak,yes\nrain,strong,no",
            key="data-pasted",
            persist_state="session",
        )
        if st.form_submit_button("Read it", type="primary"):
            loading.start(File("pasted table", text.encode(errors="replace")), ReadOptions(encoding="utf-8"))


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


def show_editor(loading: Loading, height: int) -> None:
    own = loading.reading if loading.reading and loading.reading.cells else loading.in_use
    held = loading.work.get("copy")
    if own and own.draft.file not in (loading.work.get("offered"), held and held.file):
        st.session_state["data-origin"] = OWN  # a table has come from elsewhere
    loading.work["offered"] = own and own.draft.file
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
        copy = loading.work.get("copy")
        if not copy or copy.origin != origin or (copy.file and own and own.draft.file is not copy.file):
            copy = loading.work["copy"] = _copy_of(origin, own)
        is_wanted = origin != OWN and st.button("Use this copy", help="Any edit does this too.")
    if copy is None:
        st.info(f"The editor takes up to {limits.EDITED_ROWS:,} rows. Edit a larger table in a spreadsheet.")
        return
    rows = _edited(copy, height - 80)
    if rows != copy.rows or is_wanted:
        file = File(copy.name, rows_to_csv([copy.header, *rows]), is_ours=True)
        if loading.draft and loading.draft.file is copy.file:
            loading.revise(file)
        else:
            loading.start(file, ReadOptions(count=copy.count))
        copy.rows, copy.file = rows, file


def _copy_of(origin: str, own: Reading | None) -> _Copy | None:
    if origin == OWN and own and own.cells:
        cells, file, name = own.cells, own.draft.file, own.draft.file.name
        cells = replace(cells, count=own.draft.options.count or cells.count)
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


def show_drawing(loading: Loading, height: int) -> None:
    def take_points() -> None:
        sent = st.session_state["data-plane"].get("points")
        if not (isinstance(sent, list) and len(sent) <= limits.DRAWN_POINTS and all(map(_is_point, sent))):
            return
        loading.work["points"] = sent
        if len({label for *_, label in sent}) > 1:
            rows = [(f"{x:g}", f"{y:g}", _CLASSES[label]) for x, y, label in sent]
            loading.start(File(_DRAWING, rows_to_csv([("x1", "x2", "class"), *rows]), is_ours=True))
        elif _drawing_in_use(loading):
            loading.put_away()

    pens = [
        {"name": name, "colour": palette.colour(index), "glyph": palette.glyph(index)}
        for index, name in enumerate(_CLASSES)
    ]
    plane = {"pens": pens, "side": _SIDE, "most": limits.DRAWN_POINTS, "height": height - 70}
    if "points" not in loading.work and (drawn := _drawing_in_use(loading)):  # the browser has kept it
        rows = zip(*drawn.columns, strict=True)
        loading.work["points"] = [[float(x), float(y), _CLASSES.index(name)] for x, y, name in rows]
        loading.work.pop("edition", None)
    plane["points"] = loading.work.get("points", [])
    plane["edition"] = loading.work.setdefault("edition", str(uuid4()))  # a new one starts a new plane
    mount("data_draw", key="data-plane", data=plane, on_points_change=take_points)


def _drawing_in_use(loading: Loading) -> Cells | None:
    used = loading.in_use
    return used.cells if used and used.draft.file.is_ours and used.draft.file.name == _DRAWING else None


def _is_point(point: object) -> bool:
    match point:
        case [int() | float() as x, int() | float() as y, int() as label]:
            return 0 <= x <= _SIDE and 0 <= y <= _SIDE and 0 <= label < len(_CLASSES)
    return False
