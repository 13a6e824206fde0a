"""A screen's form as Streamlit widgets.

Every message of the browser carries every widget's value. So Python never writes into a widget: to show
another value it makes a new one. Then a value that changes can only be the visitor's doing.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from lessons.kit.events import Edit
from lessons.kit.fields import Coded, Field, Flag, Limit, Number, OneOf, Several, Whole
from lessons.kit.screen import Control, Form, Note
from render.markup import fine_print, link, tag
from ui.address import visit
from ui.streamlit_private import sent_values
from ui.text import plain, show

_HALF = 92  # pixels: two boxes share a line of the sidebar


@dataclass
class _Widget:
    edition: int
    text: str  # what the browser holds in it


def draw_form(form: Form) -> None:
    _draw_lines(form.lines)
    if form.more:
        # The browser would fetch and draw a closed fold's widgets too, at every change of a setting.
        fold = st.expander(form.more_title, key=f"{visit().page}-more", on_change="rerun")
        if fold.open:
            with fold:
                _draw_lines(form.more)
    show(*(tag("p", link(each.page, each.label, each.params), kind="sw-onward") for each in form.links))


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
    page, field = visit().page, item.field
    name, text = f"{page}-{field.name}", field.text(item.value) if item.refused is None else item.refused
    widget: _Widget = st.session_state.setdefault(f"{name}-shown", _Widget(0, text))
    if widget.text != text:
        st.session_state[f"{name}-shown"] = widget = _Widget(widget.edition + 1, text)
    key = f"{name}--{widget.edition}" if widget.edition else name

    # Streamlit keeps a widget's callback for good, and a control may hold the visitor's table.
    visit().controls[name] = item

    def take_change() -> None:
        value, control = sent_values(key)[-1], visit().controls.get(name)
        if control and visit().page == page:
            typed = str(value) if isinstance(control.field, Coded) else control.field.text(value)
            if typed != widget.text:
                widget.text = typed
                visit().edits.append(Edit(key, partial(control.take, typed)))

    if isinstance(field, Limit) and not sent_values(key):  # only a box with no default can be emptied
        st.session_state[key] = item.value
    _widget(field, text if isinstance(field, Coded) else item.value)(
        key=key, on_change=take_change, help=field.help, disabled=item.is_locked,
        label_visibility="visible" if item.is_labelled else "collapsed", **options,
    )  # fmt: skip


def _widget(field: Field[Any], value: Any) -> Callable[..., object]:
    label = plain(field.label)
    match field:
        case OneOf() | Several():
            return _picker(field, label, value)
        case Whole():
            draw = st.slider if field.style == "slider" and field.low < field.high else st.number_input
            form = "%d%%" if field.is_percent else None
            return partial(draw, label, field.low, field.high, value, field.step, format=form)
        case Limit():
            return partial(st.number_input, label, field.low, field.high, None, placeholder="No limit")
        case Number():
            draw = st.slider if field.style == "slider" else st.number_input
            return partial(draw, label, *map(float, (field.low, field.high, value, field.step)), format="%g")
        case Flag():
            return partial(st.toggle, label, value)
        case Coded() if field.lines > 1:
            return partial(st.text_area, label, value)
    return partial(st.text_input, label, value)


def _picker(field: OneOf | Several, label: str, value: Any) -> Callable[..., object]:
    titles, keys = field.options, list(field.options)
    as_text: dict[str, Any] = {"label": label, "options": keys, "format_func": titles.__getitem__}
    as_markdown = as_text | {"format_func": lambda key: plain(titles[key])}
    match field:
        case Several(style="select"):
            return partial(st.multiselect, default=list(value), **as_text)
        case Several():
            return partial(st.pills, default=list(value), selection_mode="multi", **as_markdown)
        case OneOf(style="buttons"):
            return partial(st.segmented_control, default=value, required=True, size="small", **as_markdown)
        case OneOf(style="slider") if len(keys) > 1:
            return partial(st.select_slider, value=value, **as_text)
    place = keys.index(value) if value in keys else None
    if field.style == "radio":
        return partial(st.radio, index=place, **as_markdown)
    return partial(st.selectbox, index=place, **as_text)
