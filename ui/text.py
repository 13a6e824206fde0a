"""Words on a page. Users' text stays text: it is escaped in HTML, and made inert in Markdown."""

import re
from collections.abc import Iterable, Sequence

import streamlit as st
from markupsafe import Markup, escape

from core.explain.worked import Math, Worked
from render import palette

_JOINER = "\u2060"  # invisible, and enough to stop Streamlit from making arrows, emoji and links of text
_LEGEND_LINE, _LEGEND_LETTERS = 22, 50


def plain(text: str) -> str:
    """Text for the places that take Markdown: labels, captions and messages."""
    text = re.sub(
        r"(?<=[-<>~:@])(?=[-=>\w/])(?<!\w-)|(?<=-)(?=[->])|(?<=www)(?=\.)",
        _JOINER,
        " ".join(text.splitlines()),
    )
    return re.sub(
        r"([\\`*{}\[\]<>#+|~$&!]|(?<![^\W_])_|_(?![^\W_])|^-|^\d+[.)])",
        lambda match: f"{match[0][:-1]}\\{match[0][-1]}",
        text,
    )


def show(*parts: Markup | str) -> None:
    """HTML made with the helpers below. One call for many parts is cheaper than many calls."""
    if body := Markup().join(parts):
        st.html(str(body))


def heading(text: str) -> Markup:
    return Markup('<h2 class="sw-heading">{}</h2>').format(text)


def paragraph(text: Markup | str) -> Markup:
    return Markup('<p class="sw-text">{}</p>').format(text)


def fine_print(notes: Iterable[Markup | str]) -> Markup:
    return Markup().join(Markup('<p class="sw-note">{}</p>').format(note) for note in notes)


def swatch(index: int, text: str = "") -> Markup:
    """A class's marker in its colour, then its name or a count."""
    mark = Markup('<span aria-hidden="true" style="color:{}">{}</span>').format(
        palette.colour(index), palette.glyph(index)
    )
    return Markup('<span class="sw-class">{}&nbsp;{}</span>').format(mark, text) if text else mark


def legend(classes: Sequence[str], note: str = "") -> Markup:
    swatches = Markup(" ").join(swatch(j, name) for j, name in enumerate(classes))
    return Markup('<p class="sw-legend">{} <span class="sw-note">{}</span></p>').format(swatches, note)


def legend_wrap(classes: Sequence[str]) -> int:
    """The pixels of a second line, if the legend is likely to need one."""
    return _LEGEND_LINE * (sum(len(name) + 5 for name in classes) > _LEGEND_LETTERS)


def bar(share: float, colour: str = palette.GREY) -> Markup:
    """A table cell's bar, from 0 to 1."""
    width = 100 * min(max(share, 0), 1)
    return Markup('<span class="sw-bar" style="width:{:.1f}%;background:{}"></span>').format(width, colour)


def table(
    header: Sequence[Markup | str],
    rows: Iterable[Sequence[Markup | str]],
    align: str = "",
    marked: Iterable[int] = (),
    height: int | None = None,
    label: str = "Table",
) -> Markup:
    """`align` has a letter for each column: l for left, r for right, b for a `bar`. `marked` rows stand out.

    With a `height` in pixels, the table keeps that size and scrolls inside it.
    """
    kinds, stressed = align.ljust(len(header), "l"), set(marked)
    head = "".join(
        f'<th scope="col" class="{kind}">{escape(cell)}</th>' if cell else f'<td class="{kind}"></td>'
        for kind, cell in zip(kinds, header, strict=True)
    )
    body = "".join(
        ('<tr class="marked">' if index in stressed else "<tr>")
        + "".join(f'<td class="{kind}">{escape(cell)}</td>' for kind, cell in zip(kinds, row, strict=True))
        + "</tr>"
        for index, row in enumerate(rows)
    )
    size = f' style="height:{height}px"' if height else ""
    return Markup(
        f'<div class="sw-table"{size} tabindex="0" role="group" aria-label="{escape(label)}">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def formulas(lines: Iterable[Worked | Math]) -> None:
    """Working, a line each. Long lines wrap at their signs."""
    if body := "\n\n".join(f"$$\n\\textstyle {line.latex}\n$$" for line in lines):
        st.markdown(body, width="stretch")


def warn(message: str) -> None:
    st.warning(plain(message))
