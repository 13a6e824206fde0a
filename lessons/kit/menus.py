"""A screen's form as HTML, for the hosts that have no widgets of their own."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from lessons.kit.controls import field_markup, picking
from lessons.kit.screen import Control, Form, Note
from render.frame import Handler
from render.markup import fine_print, link, tag

_SET = "set:"  # before a field's name, as the action of its control on the form


def form_markup(form: Form) -> Markup:
    fold = tag("details", tag("summary", form.more_title), _lines(form.more)) if form.more else ""
    links = (tag("p", link(each.page, each.label, each.params)) for each in form.links)
    return Markup().join([_lines(form.lines), fold, *links])


def form_actions(controls: Iterable[Control]) -> dict[str, Handler]:
    return {
        _SET + each.field.name: picking(each.field, each.value, each.take)
        for each in controls
        if not each.is_locked
    }


def _lines(lines: Sequence[Sequence[Control | Note]]) -> Markup:
    return Markup().join(tag("div", *map(_item, line), kind="sw-form-line") for line in lines if line)


def _item(item: Control | Note) -> Markup:
    if isinstance(item, Note):
        return tag("div", fine_print(item.lines))
    name = _SET + item.field.name
    inside = field_markup(item.field, item.value, name, item.is_labelled, item.refused)
    # By its id the player keeps a control, with its focus, when others come or go around it.
    return tag("fieldset", inside, id=name, disabled="" if item.is_locked else None)
