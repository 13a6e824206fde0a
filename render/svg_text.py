"""Words in SVG: escaping them, guessing their width, and the legend under an exported tree."""

import html
import unicodedata

from core.trees.tree import Tree
from render import palette

INK = "#1F2430"
_SIZE, _LINE, _MARGIN, _NARROWEST = 13, 18, 14, 300  # the legend's, in pixels


def xml_text(words: str) -> str:
    """XML has no way to write most control characters."""
    return html.escape("".join(sign if sign.isprintable() or sign == "\n" else " " for sign in words))


def text_width(words: str, size: float) -> float:
    wide = sum(unicodedata.east_asian_width(sign) in "WF" for sign in words) if not words.isascii() else 0
    return size * (0.53 * len(words) + 0.5 * wide + 0.15 * sum(map(str.isupper, words)))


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
