"""A class's colour and marker, the same everywhere. The colours are Okabe and Ito's."""

_COLOURS = ("#E69F00", "#56B4E9", "#009E73", "#CC79A7", "#D55E00", "#0072B2", "#C9BC1F", "#999999")
# Seven markers against eight colours: no two of 56 classes look alike.
_MARKERS = {
    "●": "circle", "■": "square", "▲": "triangle-up", "◆": "diamond", "▼": "triangle-down", "★": "star",
    "✚": "cross",
}  # fmt: skip

ACCENT = "#8257E6"  # what is in view; no class has it
GOOD = "#00875F"
BAD = "#C4490A"
GREY = "#8A8F98"
NUMBER = "#56B4E9"  # a numeric target


def colour(index: int) -> str:
    return _COLOURS[index % len(_COLOURS)]


def glyph(index: int) -> str:
    return list(_MARKERS)[index % len(_MARKERS)]


def symbol(index: int) -> str:
    """The marker by its name, in Plotly and in the player."""
    return _MARKERS[glyph(index)]


def rgb(colour: str) -> tuple[int, ...]:
    """From "#E69F00"."""
    return tuple(bytes.fromhex(colour[1:]))
