"""Small pieces of HTML. Users' text stays text: whatever is not `Markup` already is escaped."""

import re
from collections.abc import Iterable, Mapping, Sequence
from urllib.parse import urlencode

from markupsafe import Markup, escape

from render import palette


def tag(name: str, /, *inside: str, kind: str = "", **attributes: object) -> Markup:
    """An element of the CSS class `kind`. `aria_label` is written aria-label, and None is left out.

    The player answers to these attributes, on any element:
    data_action, data_value: a click, or a change of an input, goes to the panel's action of that name.
    data_step: a click goes to that step, counted from 0, with no word to Python.
    data_link: what it stands for, such as `row_link(3)`. Under the pointer it lights all that has the first.
    """
    written = "".join(
        f' {key.replace("_", "-")}="{escape(value)}"'
        for key, value in {"class": kind or None, **attributes}.items()
        if value is not None
    )
    end = "" if name == "input" else f"{''.join(map(escape, inside))}</{name}>"
    return Markup(f"<{name}{written}>{end}")


def row_link(number: int) -> str:
    """A row by its number in the table."""
    return f"r{number}"


def node_link(node: int) -> str:
    """A node of the frame's main tree."""
    return f"n{node}"


def heading(text: str) -> Markup:
    return tag("h2", text, kind="sw-heading")


def paragraph(text: str) -> Markup:
    return tag("p", text, kind="sw-text")


def fine_print(notes: Iterable[str]) -> Markup:
    return Markup().join(tag("p", note, kind="sw-note") for note in notes)


def invitation(text: str) -> Markup:
    """Words that ask for a click or for typing. They are left out where no Python would answer."""
    return tag("span", text, kind="sw-needs-python")


def swatch(index: int, text: str = "") -> Markup:
    """A class's marker in its colour, then its name or a count."""
    mark = Markup(
        f'<span aria-hidden="true" style="color:{palette.colour(index)}">{palette.glyph(index)}</span>'
    )
    return Markup(f'<span class="sw-class">{mark}&nbsp;{escape(text)}</span>') if text else mark


def legend(classes: Sequence[str], note: str = "") -> Markup:
    swatches = Markup(" ").join(swatch(j, name) for j, name in enumerate(classes))
    return Markup('<p class="sw-legend">{} <span class="sw-note">{}</span></p>').format(swatches, note)


def inked(mark: str, colour: str) -> Markup:
    """A sign that stands for a line or for dots, beside the words that say so."""
    return tag("span", mark, style=f"color:{colour}", aria_hidden="true")


def marks_legend(entries: Iterable[tuple[str, str, str]]) -> Markup:
    """For each entry a mark, its colour and its words."""
    return tag(
        "p", *(tag("span", inked(mark, ink), f" {words}") for mark, ink, words in entries), kind="sw-legend"
    )


def bar(share: float, colour: str = palette.GREY) -> Markup:
    """A table cell's bar, from 0 to 1."""
    return tag("span", kind="sw-bar", style=f"width:{100 * min(max(share, 0), 1):.1f}%;background:{colour}")


def query_text(params: Mapping[str, str]) -> str:
    return urlencode(params, safe=",:")


def address_text(page: str, params: Mapping[str, str]) -> str:
    return f"{page}?{query_text(params)}"


def link(page: str, label: str, params: Mapping[str, str]) -> Markup:
    """To another page. A click follows it as it is after any change that was still on its way."""
    return tag("a", label, href=address_text(page, params), data_opens=str(label))


def links_in(markup: str) -> list[tuple[str, str]]:
    """The address and the label of each `link`."""
    found = re.findall(r'<a href="([^"]*)" data-opens="([^"]*)"', markup)
    return [(Markup(address).unescape(), Markup(label).unescape()) for address, label in found]


def text_box(action: str, text: str, label: str, cell: str | None = None, **attributes: object) -> Markup:
    """Its action gets what was typed. Boxes that share one each name a `cell`, and it gets "CELL=typed"."""
    sizing = {"size": max(len(text), 3), "style": f"--letters:{len(text)}"}
    attributes = {"data_action": action, "data_cell": cell, "autocomplete": "off"} | sizing | attributes
    return tag("input", kind="", value=text, aria_label=label, **attributes)
