"""A frame as plain HTML with no script, for a notebook that is not trusted to run any."""

from base64 import b64encode

from markupsafe import Markup

from render.frame import Frame
from render.markup import tag
from render.svg import tree_svg
from render.tree_panel import TreePanel

_MOST_LINES = 8


def still(frame: Frame) -> Markup:
    """The sentence, the main tree if there is one, and the working as text."""
    pieces = [tag("p", frame.sentence)]
    for panel in frame.panels(TreePanel)[:1]:
        picture = b64encode(tree_svg(panel.tree, panel.scene).encode()).decode()
        pieces.append(Markup('<img alt="The tree" src="data:image/svg+xml;base64,{}">').format(picture))
    pieces += [tag("p", line.text) for line in frame.working[:_MOST_LINES]]
    return Markup().join(
        [*pieces, tag("p", tag("i", "To step through it, trust the notebook or run this cell."))]
    )
