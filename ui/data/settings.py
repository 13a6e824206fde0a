"""The data page's sidebar: every choice that the reader makes can be made by hand."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import streamlit as st

from core import limits
from core.data.options import DECIMALS, NO_HEADER, SEPARATORS, ReadOptions
from core.data.reader import Cells
from ui.data.loading import Loading
from ui.data.reading import LABELS, Reading, fitted
from ui.data.sources import show_second

_ENCODINGS = (
    "utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257",
    "cp874", "mac-roman", "gb18030", "big5", "cp932", "euc-jp", "cp949",
)  # fmt: skip


def show_settings(loading: Loading, reading: Reading) -> None:
    options, cells = reading.draft.options, reading.cells
    if cells:
        options = fitted(options, cells)
        _roles(loading, reading, cells, options)
    if not reading.draft.file.is_ours:
        with st.expander("File format", expanded=reading.data is None or len(reading.sheets) > 1):
            _format(loading, reading, options)
    if cells:
        with st.expander("Column types", expanded=reading.data is None):
            _types(loading, cells, options)
    with st.expander("Validation file", expanded=bool(reading.draft.second)):
        show_second(loading)


def _roles(loading: Loading, reading: Reading, cells: Cells, options: ReadOptions) -> None:
    data = reading.data
    columns = [name for name in cells.header if name != options.count] or list(cells.header)
    target = data.target.name if data else options.target or columns[-1]
    others = [name for name in columns if name != target]
    features = data.feature_names if data else others if options.features is None else options.features

    def choose_target(name: str) -> None:
        loading.choose(target=name, regression=None)

    _control("target", st.selectbox, target, choose_target, options=columns)
    tasks = {"Classification": False, "Regression": True}
    task = ("Regression" if data.is_regression else "Classification") if data else None
    _pick(loading, "regression", tasks, options.regression, task)
    _control(
        "features",
        st.multiselect,
        [name for name in features if name in others],
        lambda names: loading.choose(features=tuple(names)),
        options=others,
    )
    _pick(loading, "count", {name: name for name in cells.header}, options.count, "none")


def _format(loading: Loading, reading: Reading, options: ReadOptions) -> None:
    cells = reading.cells
    if reading.sheets:
        _pick(loading, "sheet", {sheet: sheet for sheet in reading.sheets}, options.sheet)
    else:
        encoding = cells.encoding if cells else None
        _pick(loading, "encoding", {name: name for name in _ENCODINGS}, options.encoding, encoding)
        if cells and cells.separator is None:  # ARFF leaves nothing else open
            return
        names = {mark: name for name, mark in SEPARATORS.items()}
        _pick(
            loading,
            "separator",
            SEPARATORS,
            options.separator,
            names[cells.separator or ""] if cells else None,
        )
    found = cells.header_row if cells else None
    _control(
        "header_row",
        st.number_input,
        options.header_row,
        lambda line: loading.choose(header_row=line),
        min_value=NO_HEADER,
        value=None,
        max_value=limits.ROWS,
        placeholder="Automatic" if found is None else f"{found or 'none'} (auto)",
        help=f"The line that has the column names, or {NO_HEADER} if none has.",
    )


def _types(loading: Loading, cells: Cells, options: ReadOptions) -> None:
    def choose(choice: str, other: str, names: list[str]) -> None:
        rest = tuple(name for name in getattr(options, other) if name not in names)
        loading.choose(**{choice: tuple(names), other: rest})

    for choice, other in (("numeric", "categorical"), ("categorical", "numeric")):
        names = list(getattr(options, choice))
        _control(choice, st.multiselect, names, partial(choose, choice, other), options=cells.header)
    _pick(loading, "decimal", DECIMALS, options.decimal)
    _pick(loading, "day_first", {"day first": True, "month first": False}, options.day_first)
    _control(
        "exact_labels",
        st.toggle,
        bool(options.exact_labels),
        lambda is_on: loading.choose(exact_labels=is_on),
        help="Keeps labels apart that differ only in case or spaces, such as Aa and aa.",
    )


def _pick(
    loading: Loading, choice: str, values: Mapping[str, object], value: object, found: str | None = None
) -> None:
    """One of the named values. Left empty, the box shows what the reader `found`."""
    _control(
        choice,
        st.selectbox,
        next((name for name in values if values[name] == value), None),
        lambda name: loading.choose(**{choice: values.get(name)}),
        options=list(values),
        index=None,
        placeholder=f"{found} (auto)" if found else "Automatic",
    )


def _control(
    choice: str, widget: Callable[..., object], shown: object, take: Callable[[Any], None], **options: Any
) -> None:
    key = f"data-{choice}"
    st.session_state[key] = shown
    widget(LABELS[choice], key=key, on_change=lambda: take(st.session_state[key]), **options)
