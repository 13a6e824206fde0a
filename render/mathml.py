"""Formulas as MathML, which browsers set with no script."""

import re
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring, tostring

from latex2mathml.converter import convert
from markupsafe import Markup, escape

from core.notation import TRACE, Math, Worked

_WORDS = re.compile(r"\\text\{((?:\\[a-z]+\{\}|\\.|\{\}|[^\\{}])*)\}")
_ESCAPED = re.compile(r"\\([a-z]+)\{\}|\\(.)|\{\}")
_SIGNS = {"textbackslash": "\\", "textasciicircum": "^", "textasciitilde": "~"}
_AS_LINKS = str.maketrans(dict(zip(TRACE, (r"{\href{", "}{", "}}"), strict=True)))
_BREAKS = ("=", "+", "−", "≈")


def formula_line(line: Worked | Math) -> Markup:
    """A paragraph that wraps at its signs, as MathML alone does not."""
    return Markup('<p class="sw-formula">{}</p>').format(
        mathml(line.math if isinstance(line, Worked) else line)
    )


def mathml(math: Math) -> Markup:
    """Within a line of text."""
    return Markup("<wbr>").join(_pieces(math.latex))


def _pieces(latex: str) -> list[Markup]:
    # The converter neither escapes text nor reads escapes in it, so words go around it.
    words = [_ESCAPED.sub(_sign, text).replace(" ", "\u00a0") for text in _WORDS.findall(latex)]
    places = iter(range(len(words)))
    blank = _WORDS.sub(lambda _: rf"\text{{@{next(places)}}}", latex)
    return [
        Markup(re.sub(r"(?<=<mtext>)@(\d+)", lambda place: escape(words[int(place[1])]), piece))
        for piece in _converted(blank)
    ]


def _sign(escaped: re.Match[str]) -> str:
    return _SIGNS.get(escaped[1], escaped[2] or "")


@lru_cache(maxsize=2048)
def _converted(latex: str) -> tuple[str, ...]:
    # Brackets that stretch would need a maths font, which a worksheet cannot count on.
    plain = latex.replace(r"\bigl", "").replace(r"\bigr", "").translate(_AS_LINKS)
    (whole,) = fromstring(convert(plain, xmlns="").replace(" href=", " data-link="))
    pieces, depth = [Element("math")], 0
    for part in whole:
        depth += (part.text in ("(", "[")) - (part.text in (")", "]"))
        follows_term = len(pieces[-1]) and _ends_term(pieces[-1][-1])
        if part.tag == "mo" and part.text in _BREAKS and follows_term and (depth == 0 or part.text == "+"):
            part.set("form", "infix")
            pieces.append(Element("math"))
        pieces[-1].append(part)
    for piece in pieces:
        _space(piece)
    return tuple(tostring(piece, encoding="unicode") for piece in pieces)


def _space(parent: Element) -> None:
    """As TeX does: a thin space on both sides of log and ln, and none after the sign of a negative number."""
    for before, part in zip([None, *parent], parent, strict=False):
        name = part[0] if part.tag == "msub" else part
        if name.tag == "mi" and len(name.text or "") > 1:
            part.set("class", "function")
        elif part.text == "−" and before is not None and not _ends_term(before):
            part.set("form", "prefix")
        else:
            _space(part)


def _ends_term(part: Element) -> bool:
    return part.tag != "mo" or part.text in (")", "]", "…")
