"""Words in SVG: escaping, measuring and shortening them, and the legend under an exported tree."""

import html
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, count, takewhile

from core.trees.tree import Tree
from render import palette

INK = "#1F2430"
_WIDTHS = {" .,:;'|!ijlI": 0.26, "()[]-/frt": 0.35, "cksxyz": 0.47, "mwMW%@…—": 0.82}  # ems
_SIZE, _LINE, _MARGIN, _NARROWEST = 13, 18, 14, 300  # the legend's, in pixels


def xml_text(words: str) -> str:
    """XML has no way to write most control characters."""
    return html.escape("".join(sign if sign.isprintable() or sign == "\n" else " " for sign in words))


def text_width(words: str, size: float) -> float:
    """In a narrow sans-serif type. `fitted_text` makes any other as wide."""
    return size * sum(map(_ems, words))


@lru_cache(maxsize=1024)
def _ems(sign: str) -> float:
    if unicodedata.category(sign) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(sign) in "WF" or unicodedata.category(sign) == "So":
        return 1
    usual = 0.63 if sign.isupper() else 0.53
    return next((ems for signs, ems in _WIDTHS.items() if sign in signs), usual)


def fitted_text(words: str, size: float, attributes: str) -> str:
    """A text element of the width that `text_width` gives, whatever fonts the viewer has."""
    width = f' textLength="{text_width(words, size):.1f}" lengthAdjust="spacingAndGlyphs"'
    return f'<text {attributes} font-size="{size}"{width if len(words) > 2 else ""}>{xml_text(words)}</text>'


def shortened(labels: Iterable[str], most: float) -> dict[str, str]:
    """Each label in about `most` ems, with what tells it from the others. No two come out the same."""
    ordered = sorted({*labels})
    short = {label: label for label in ordered if text_width(label, 1) <= most}
    taken = set(short)
    for index, label in enumerate(ordered):
        if label not in short:
            neighbours = (other for other in ordered[max(index - 1, 0) : index + 2] if other != label)
            shared = max((_shared(label, other) for other in neighbours), default=0)
            text = _around(label, shared, max(int(len(label) * most / text_width(label, 1)) - 1, 4))
            numbered = (f"{text} ({number})" for number in count(2))
            short[label] = next(each for each in chain([text], numbered) if each not in taken)
            taken.add(short[label])
    return short


def _shared(one: str, other: str) -> int:
    """How many letters they begin with alike."""
    return sum(1 for _ in takewhile(bool, map(str.__eq__, one, other)))


def _around(label: str, place: int, letters: int) -> str:
    """So many of its letters: the first, and those from `place` on."""
    if place < letters - 2:
        return f"{label[:letters]}…"
    head = letters // 2
    start = max(min(place - 1, len(label) - (letters - head)), head)
    end = start + letters - head
    return f"{label[:head]}…{label[start:end]}{'…' if end < len(label) else ''}"


def tree_legend(tree: Tree, is_growing: bool, width: int, height: int) -> tuple[str, int, int]:
    """The legend for a drawing of this size, and the width and height of the two together."""
    if tree.is_regression:
        entries = [("▬", palette.NUMBER, f"mean of {tree.target.name}")]
    else:
        classes = enumerate(tree.target.categories or ())
        entries = [("", INK, f"{tree.target.name}:")]
        entries += [(palette.glyph(j), palette.colour(j), name) for j, name in classes]
    entries += [("?", INK, "waiting to be decided")] * is_growing
    lengths = [text_width(f"{mark} {words}", _SIZE) + _LINE for mark, _, words in entries]
    width = round(max(width, min(sum(lengths), _NARROWEST) + _MARGIN, max(lengths) + _MARGIN))
    x, y, texts = float(_MARGIN), height, []
    for (mark, colour, words), length in zip(entries, lengths, strict=True):
        if x + length > width + 1:
            x, y = _MARGIN, y + _LINE
        texts.append(
            f'<text x="{x:.0f}" y="{y}"><tspan fill="{colour}">{mark}</tspan> {xml_text(words)}</text>'
        )
        x += length
    legend = f'<g class="legend" text-anchor="start" font-size="{_SIZE}" fill="{INK}">{"".join(texts)}</g>'
    return legend, width, y + _MARGIN
