"""A tree as SVG. A file and a page have the same nodes, but on a page the player places them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import numpy as np

from core.explain.growth import STOP_REASONS
from core.explain.impurity import class_link
from core.explain.rules import branch_condition, branch_texts, contents_text, prediction_text
from core.notation import count, decimal, rounded
from core.trees.tree import Stop, Tree
from render import palette
from render.layout import across, shown_nodes, top_node, unfolded
from render.markup import node_link
from render.svg_text import INK, fitted_text, shortened, text_width, tree_legend, xml_text

# In the drawing's units. player/tree_fit.js has the heights and the small type too.
_TALL, _SLIM, _LABEL = 48, 24, 17
_NAME_TYPE, _SMALL_TYPE = 14, 13
_PITCH, _MARGIN = 88, 14  # in a file
_LONGEST, _LONGEST_COMPACT = 11.5, 9  # ems of a name
_PAPER = "#FFFFFF"
_INKED = f'class="ink" fill="{INK}"'
_MOST_COUNTS = 4


@dataclass(frozen=True)
class Scene:
    """What to stress in a tree.

    grown: only this many nodes, in pre-order, are decided; their children wait in outline.
    pruned: these nodes are drawn as leaves, with what was below them faded.
    badges: a short text on a node, and its tone: 1 good, −1 bad, 0 neither.
    trail: nodes on a path, drawn in the accent colour.
    compact: slim nodes only, and a class by its marker, for seeing much of a large tree.
    most_leaves, toggled: what the player is offered; see `layout.unfolded`. None is all, with names in full.
    member: its place in an ensemble. Nodes glide within one tree, but not from one member to the next.
    """

    focus: int | None = None
    grown: int | None = None
    pruned: Collection[int] = ()
    badges: Mapping[int, tuple[str, int]] = field(default_factory=dict)
    trail: Collection[int] = ()
    compact: bool = False
    most_leaves: int | None = None
    toggled: Collection[int] = ()
    member: int | None = None


@dataclass(frozen=True)
class DrawnNode:
    """The top middle of its box is the origin.

    attributes, words: of its group, and what that always holds.
    tall, slim: the rest of it, with and without its counts. A compact node is never tall.
    width, narrow, label, badge: the widths of its tall and its slim box, of its branch's words and its badge.
    edge: the attributes of the line from its parent.
    below: how many nodes lie under it, drawn or not.
    weight: the heaviest open first.
    """

    node: int
    parent: int
    attributes: str
    words: str
    tall: str
    slim: str
    width: int
    narrow: int
    label: int
    badge: int
    edge: Mapping[str, str]
    below: int
    weight: float


def draw_tree(tree: Tree, scene: Scene) -> dict[int, DrawnNode]:
    """In pre-order."""
    drawer = _Drawer(tree, scene)
    return {node: drawer.drawn(node) for node in drawer.nodes}


def drawn_nodes(tree: Tree, scene: Scene) -> list[int]:
    """In pre-order."""
    top = top_node(tree, None if scene.most_leaves is None else scene.focus)
    reach = [*scene.trail, *([] if scene.focus is None else [scene.focus, *tree.children(scene.focus)[:1]])]
    opened = unfolded(tree, scene.most_leaves or tree.nodes, scene.toggled, reach, top)
    return shown_nodes(tree, {node for node in opened if _is_decided(tree, scene, node)}, top)


def tree_svg(tree: Tree, scene: Scene | None = None) -> str:
    """A file's worth: the tree over its legend."""
    drawn = draw_tree(tree, scene or Scene())
    top, *rest = drawn.values()
    opened, y = {each.parent for each in rest}, {top.node: _MARGIN}
    for each in rest:
        y[each.node] = y[each.parent] + _PITCH
    slots = {node: max(each.width, each.label) + 10 for node, each in drawn.items()}
    x = {node: round(middle) + _MARGIN for node, middle in across(tree, opened, slots).items()}
    box = _TALL if top.tall else _SLIM
    edges = (_edge(each, x[each.parent], y[each.parent] + box, x[each.node], y[each.node]) for each in rest)
    nodes = (
        f'<g {each.attributes} aria-level="{y[node] // _PITCH + 1}" '
        f'transform="translate({x[node]} {y[node]})">'
        f"{each.tall or each.slim}{each.words}{'' if node in opened else _more(each)}</g>"
        for node, each in drawn.items()
    )
    is_growing = not all(_is_decided(tree, scene or Scene(), node) for node in drawn)
    right, bottom = max(x[node] + slot // 2 for node, slot in slots.items()), max(y.values()) + _TALL
    legend, width, height = tree_legend(tree, is_growing, right + _MARGIN, bottom + 2 * _MARGIN)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width}" height="{height}" role="tree" aria-label="{xml_text(tree_label(tree))}" '
        'text-anchor="middle" font-family="Source Sans, Source Sans Pro, Helvetica, Arial, sans-serif">'
        f'<rect width="100%" height="100%" fill="{_PAPER}"/>'
        f'<g aria-hidden="true" fill="none">{"".join(edges)}</g>{"".join(nodes)}{legend}</svg>'
    )


def tree_label(tree: Tree) -> str:
    return f"Decision tree for {tree.target.name}"


def _edge(child: DrawnNode, x0: int, y0: int, x1: int, y1: int) -> str:
    middle, style = (y0 + y1 - _LABEL) // 2, " ".join(f'{key}="{text}"' for key, text in child.edge.items())
    return f'<path d="M{x0} {y0}C{x0} {middle} {x1} {middle} {x1} {y1 - _LABEL}" {style}/>'


def _more(folded: DrawnNode) -> str:
    return fitted_text(f"{folded.below} more", _SMALL_TYPE, f'y="{_TALL + 13}"') if folded.below else ""


def _is_decided(tree: Tree, scene: Scene, node: int) -> bool:
    is_reached = scene.grown is None or tree.position[node] < scene.grown
    return bool(is_reached and tree.stop[node] != Stop.WAITING)


def _tenths(weight: float) -> float:
    """A sliver that would round to nothing keeps its figures."""
    return rounded(weight, 1) if weight >= 0.095 else float(weight)


class _Drawer:
    def __init__(self, tree: Tree, scene: Scene) -> None:
        self.tree, self.scene, self.nodes = tree, scene, drawn_nodes(tree, scene)
        top = self.nodes[0]
        self.labels = {0: ""}
        for parent in {int(tree.parent[node]) for node in self.nodes if node}:
            if split := tree.split(parent):
                texts = branch_texts(split, tree.features[split.feature])
                self.labels |= zip(tree.children(parent), texts, strict=True)
        self.faded = set() if set(scene.pruned).isdisjoint(tree.lineage(top)[:-1]) else {top}
        for node in self.nodes[1:]:
            if (parent := int(tree.parent[node])) in scene.pruned or parent in self.faded:
                self.faded.add(node)
        # How many children the nodes before each place in pre-order have, as far as they are decided.
        self.born = np.concatenate([[0], tree.branches[tree.preorder[: scene.grown]].cumsum()])
        self.titles = {node: self._title(node) for node in self.nodes}
        self.short: dict[str, str] = {}
        if scene.most_leaves is not None:
            texts = [*self.titles.values(), *(self.labels[node] for node in self.nodes)]
            self.short = shortened(texts, _LONGEST_COMPACT if scene.compact else _LONGEST)

    def drawn(self, node: int) -> DrawnNode:
        tree, scene, is_faded = self.tree, self.scene, node in self.faded
        title, label = (self.short.get(text, text) for text in (self.titles[node], self.labels[node]))
        is_slim = scene.compact or not tree.weight[0]  # a tree with no table has nothing to count
        counts = [] if is_slim else self._counts(node)
        counted = sum(1.15 * text_width(text, _SMALL_TYPE) + (0 if j is None else 15) for j, text in counts)
        narrow = round(max(text_width(title, _NAME_TYPE) + 12, 28))
        width = narrow if is_slim else round(max(narrow, counted + 8, 50))
        badge = round(text_width(scene.badges[node][0], _SMALL_TYPE) + 9) if node in scene.badges else 0
        kinds = {"node": True, "focus": node == scene.focus, "faded": is_faded}
        attributes = (
            f'class="{" ".join(filter(kinds.get, kinds))}" data-node="{node}" '
            f'data-parent="{tree.parent[node]}" data-link="{node_link(node)}" '
            f'role="treeitem" opacity="{0.22 if is_faded else 1}"'
        )
        words = (
            f"<title>{xml_text(self._description(node))}</title>"
            + fitted_text(title, _NAME_TYPE, f'{_INKED} y="14.5" font-weight="600"')
            + fitted_text(label, _SMALL_TYPE, f'{_INKED} y="-4"')
        )
        slim = self._box(node, narrow, _SLIM) + self._bar(node, narrow - 10, 18.5, 3)
        slim += self._badge(node, badge, (narrow + badge) / 2 + 1, _SLIM / 2)
        tall = ""
        if not is_slim:
            tall = self._box(node, width, _TALL) + self._bar(node, width - 12, 21, 5)
            tall += self._count_line(node, counts) + self._badge(node, badge, 0, _TALL + 6)
        first, last = np.minimum(tree.position[node] + np.array([0, tree.size[node]]), len(self.born) - 1)
        return DrawnNode(
            node, int(tree.parent[node]), attributes, words, tall, slim,
            width, narrow, round(text_width(label, _SMALL_TYPE)), badge, self._edge(node),
            below=int(self.born[last] - self.born[first]), weight=0 if is_faded else float(tree.weight[node]),
        )  # fmt: skip

    def _is_leaf(self, node: int) -> bool:
        is_end = self.tree.is_leaf[node] or node in self.scene.pruned
        return bool(is_end and _is_decided(self.tree, self.scene, node))

    def _title(self, node: int) -> str:
        tree = self.tree
        if not _is_decided(tree, self.scene, node):
            return "?"
        if not self._is_leaf(node):
            return tree.features[int(tree.feature[node])].name
        if self.scene.compact and not tree.is_regression:
            return palette.glyph(tree.label[node])
        return prediction_text(tree, node)

    def _counts(self, node: int) -> list[tuple[int | None, str]]:
        """The line under the bar, in pieces: a class's index and its count, or else the total."""
        tree = self.tree
        present = [] if tree.is_regression else np.flatnonzero(tree.counts[node]).tolist()
        if not present or len(present) > _MOST_COUNTS:
            return [(None, count(_tenths((tree.weight if tree.rows is None else tree.rows)[node]), "row"))]
        return [(j, decimal(_tenths(tree.counts[node, j]), 1)) for j in present]

    def _edge(self, node: int) -> dict[str, str]:
        on_trail = node in self.scene.trail
        thickness = 3.5 if on_trail else 1.2 + 3 * self.tree.weight[node] / (self.tree.weight[0] or 1)
        return {
            "stroke": palette.ACCENT if on_trail else palette.GREY,
            "stroke-width": f"{thickness:.1f}",
            "opacity": "0.15" if node in self.faded else "0.75",
        }

    def _box(self, node: int, width: int, height: int) -> str:
        is_leaf, is_stressed = self._is_leaf(node), node == self.scene.focus or node in self.scene.trail
        tint = palette.NUMBER if self.tree.is_regression else palette.colour(self.tree.label[node])
        stroke = palette.ACCENT if is_stressed else tint if is_leaf else palette.GREY
        dashes = "none" if _is_decided(self.tree, self.scene, node) else "4 3"
        box = f'x="{-width / 2:g}" width="{width}" height="{height}" rx="{9 if is_leaf else 4}"'
        return (
            f'<rect class="paper" {box} fill="{_PAPER}"/>'
            f'<rect class="frame" {box} fill="{tint}" fill-opacity="{0.22 if is_leaf else 0}" '
            f'stroke="{stroke}" stroke-width="{3 if is_stressed else 1.3}" stroke-dasharray="{dashes}"/>'
        )

    def _count_line(self, node: int, counts: list[tuple[int | None, str]]) -> str:
        pieces = (
            text
            if j is None
            else f'<tspan data-link="{class_link(node_link(node), j)}" fill="{palette.colour(j)}">'
            f"{palette.glyph(j)}</tspan>{text}"
            for j, text in counts
        )
        return f'<text {_INKED} y="41" font-size="{_SMALL_TYPE}">{" ".join(pieces)}</text>'

    def _bar(self, node: int, width: float, top: float, height: int) -> str:
        """The classes' shares or, for regression, where the mean lies in the tree's range."""
        tree, x = self.tree, -width / 2
        if not tree.weight[node]:
            return ""
        if tree.is_regression:
            low, span = tree.output.min(), np.ptp(tree.output)
            share = 0.05 + 0.95 * (tree.output[node, 0] - low) / span if span else 1
            pieces = [(palette.NUMBER, share), (palette.GREY + "44", 1 - share)]
        else:
            shares = enumerate(tree.output[node].tolist())
            pieces = [(palette.colour(j), share) for j, share in shares if share]
        rects = []
        for fill, share in pieces:
            rects.append(
                f'<rect x="{x:.1f}" y="{top}" width="{share * width:.1f}" height="{height}" fill="{fill}"/>'
            )
            x += share * width
        return "".join(rects)

    def _badge(self, node: int, width: int, x: float, y: float) -> str:
        if node not in self.scene.badges:
            return ""
        words, tone = self.scene.badges[node]
        fill = {1: palette.GOOD, 0: "#666C77", -1: palette.BAD}[tone]
        text = fitted_text(words, _SMALL_TYPE, 'y="4.5" font-weight="700" fill="#fff"')
        return (
            f'<g class="badge" transform="translate({x:g} {y:g})">'
            f'<rect x="{-width / 2:g}" y="-8" width="{width}" height="16" rx="8" fill="{fill}"/>{text}</g>'
        )

    def _description(self, node: int) -> str:
        tree = self.tree
        lines = [contents_text(tree, node)] if tree.weight[0] else []
        if node:
            column = tree.features[tree.feature[tree.parent[node]]]
            lines.insert(0, branch_condition(column, self.labels[node]))
        if not _is_decided(tree, self.scene, node):
            lines.append("Waiting to be decided")
        elif self._is_leaf(node):
            stop = Stop.PRUNED if node in self.scene.pruned else Stop(tree.stop[node])
            lines.append(f"A leaf that predicts {prediction_text(tree, node)}: {STOP_REASONS[stop]}")
        else:
            lines.append(f"Splits on {tree.features[tree.feature[node]].name}")
        return "\n".join(lines)
