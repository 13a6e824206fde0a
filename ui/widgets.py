"""A screen's form as Streamlit widgets."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from lessons.kit.fields import Coded, Field, Flag, Limit, Number, OneOf, Several, Whole
from lessons.kit.screen import Control, Form, Note
from render.markup import fine_print
from ui.address import link_to, visit
from ui.text import plain, show

_HALF = 92  # pixels: two boxes share a line of the sidebar


def draw_form(form: Form) -> None:
    _draw_lines(form.lines)
    if form.more:
        # The browser would fetch and draw a closed fold's widgets too, at every change of a setting.
        fold = st.expander(form.more_title, key=_fold_key(), on_change=visit().keep_screen)
        if fold.open:
            with fold:
                _draw_lines(form.more)
    for onward in form.links:
        link_to(onward.page, onward.label, onward.params)


def is_fold_open() -> bool:
    return bool(st.session_state.get(_fold_key()))


def _fold_key() -> str:
    return f"{visit().page}-more"


def _draw_lines(lines: Sequence[Sequence[Control | Note]]) -> None:
    for line in filter(None, lines):
        if len(line) == 1:
            _draw(line[0])
            continue
        with st.container(horizontal=True, wrap=False):
            for item in line:
                _draw(item, width=_HALF)


def _draw(item: Control | Note, **options: Any) -> None:
    if isinstance(item, Note):
        show(fine_print(item.lines))
        return
    field, key = item.field, f"{visit().page}-{item.field.name}"

    # The last two values drawn. A request of the player carries every widget's value, and the browser may
    # have sent it before it got the newer one.
    drawn, now = st.session_state.setdefault(f"{key}-drawn", []), field.text(item.value)
    drawn[:] = drawn if now in drawn[-1:] else [*drawn[-1:], now]

    def take_change() -> None:
        value, run = st.session_state[key], get_script_run_ctx()
        text = value if isinstance(field, Coded) else field.text(value)
        is_echo = text in drawn if run and run.fragment_ids_this_run else text == now
        if not is_echo:
            visit().edits.append(partial(item.take, text))

    # On every run: a widget that the browser draws late would miss a value sent only once, and reset it.
    st.session_state[key] = _for_widget(field, item.value)
    _widget(field)(
        key=key, on_change=take_change, help=field.help, disabled=item.is_locked,
        label_visibility="visible" if item.is_labelled else "collapsed", **options,
    )  # fmt: skip


def _for_widget(field: Field[Any], value: Any) -> object:
    match field:
        case Coded():
            return field.text(value)
        case Several():
            return list(value)
        case Number():
            return float(value)
    return value


def _widget(field: Field[Any]) -> Callable[..., object]:
    label = plain(field.label)
    match field:
        case OneOf() | Several():
            return _picker(field, label)
        case Whole():
            draw = st.slider if field.style == "slider" and field.low < field.high else st.number_input
            return partial(
                draw,
                label,
                field.low,
                field.high,
                step=field.step,
                format="%d%%" if field.is_percent else None,
            )
        case Limit():
            return partial(st.number_input, label, field.low, field.high, None, placeholder="No limit")
        case Number():
            draw = st.slider if field.style == "slider" else st.number_input
            return partial(
                draw, label, float(field.low), float(field.high), step=float(field.step), format="%g"
            )
        case Flag():
            return partial(st.toggle, label)
        case Coded() if field.lines > 1:
            return partial(st.text_area, label)
    return partial(st.text_input, label)


def _picker(field: OneOf | Several, label: str) -> Callable[..., object]:
    titles = field.options
    as_text = partial(_bound, label, list(titles), titles.__getitem__)
    as_markdown = partial(_bound, label, list(titles), lambda key: plain(titles[key]))
    if isinstance(field, Several):
        return (
            as_text(st.multiselect)
            if field.style == "select"
            else as_markdown(st.pills, selection_mode="multi")
        )
    if field.style == "radio":
        return as_markdown(st.radio)
    if field.style == "buttons":
        return as_markdown(st.segmented_control, required=True, size="small")
    return as_text(st.select_slider) if field.style == "slider" and len(titles) > 1 else as_text(st.selectbox)


def _bound(
    label: str, keys: list[str], title: Callable[[str], str], draw: Callable[..., object], **more: object
) -> Callable[..., object]:
    return partial(draw, label, keys, format_func=title, **more)
