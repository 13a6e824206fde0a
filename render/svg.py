"""A tree as SVG. The file that is exported and the drawing on a page are this same markup."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import numpy as np

from core.explain.growth import STOP_REASONS
from core.explain.impurity import class_link
from core.explain.rules import branch_condition, branch_texts, contents_text, prediction_text
from core.notation import count, decimal
from core.trees.tree import Stop, Tree
from render import palette
from render.layout import across, shown_nodes, top_node, unfolded
from render.markup import node_link
from render.svg_text import INK, text_width, tree_legend, xml_text

_PAPER, _LINE = "#FFFFFF", palette.GREY
_MARGIN = 14
_MOST_COUNTS = 4


@dataclass(frozen=True)
class Scene:
    """What to stress in a tree. It is laid out for what is grown so far, and pruning moves nothing.

    grown: only this many nodes, in pre-order, are decided; their children wait in outline.
    pruned: these nodes are drawn as leaves, with what was below them faded.
    badges: a short text on a node, and its tone: 1 good, −1 bad, 0 neither.
    trail: nodes on a path, drawn in the accent colour.
    compact: small nodes with short branch labels, for seeing a large tree whole.
    most_leaves, toggled: see `render.layout.unfolded`. None shows everything, with no name shortened.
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
class Drawing:
    """The markup of each node that is shown, and of the edge above it, so that a step redraws few."""

    width: int
    height: int
    label: str
    font_size: float
    edges: dict[int, str]
    nodes: dict[int, str]


def draw_tree(tree: Tree, scene: Scene) -> Drawing:
    return _Drawer(tree, scene).drawing()


def drawn_nodes(tree: Tree, scene: Scene) -> list[int]:
    """In pre-order."""
    top, _, opened = _opened(tree, scene)
    return shown_nodes(tree, opened, top)


def tree_svg(tree: Tree, scene: Scene | None = None) -> str:
    """A file's worth: the tree over its legend."""
    drawn = draw_tree(tree, scene or Scene())
    is_growing = not all(_is_decided(tree, scene or Scene(), node) for node in drawn.nodes)
    legend, width, height = tree_legend(tree, is_growing, drawn.width, drawn.height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width}" height="{height}" role="tree" aria-label="{xml_text(drawn.label)}" '
        'text-anchor="middle" font-family="Source Sans, Source Sans Pro, Helvetica, Arial, sans-serif" '
        f'font-size="{drawn.font_size:g}"><rect width="100%" height="100%" fill="{_PAPER}"/>'
        f'<g aria-hidden="true" fill="none">{"".join(drawn.edges.values())}</g>'
        f"{''.join(drawn.nodes.values())}{legend}</svg>"
    )


def _is_decided(tree: Tree, scene: Scene, node: int) -> bool:
    is_reached = scene.grown is None or tree.position[node] < scene.grown
    return bool(is_reached and tree.stop[node] != Stop.WAITING)


def _opened(tree: Tree, scene: Scene) -> tuple[int, int, set[int]]:
    """The node at the top, its depth, and the nodes whose children are drawn."""
    top, depth = top_node(tree, None if scene.most_leaves is None else scene.focus)
    reach = [*scene.trail, *([] if scene.focus is None else [scene.focus, *tree.children(scene.focus)[:1]])]
    opened = unfolded(tree, scene.most_leaves or tree.nodes, scene.toggled, reach, top)
    return top, depth, {node for node in opened if _is_decided(tree, scene, node)}


def _tenths(weight: float) -> float:
    """A sliver that would round to nothing keeps its figures."""
    return round(float(weight), 1) if weight >= 0.095 else float(weight)


class _Drawer:
    def __init__(self, tree: Tree, scene: Scene) -> None:
        self.tree, self.scene = tree, scene
        self.height, self.pitch, self.size = (28, 60, 12.0) if scene.compact else (48, 88, 15.0)
        top, above, self.opened = _opened(tree, scene)
        self.nodes = shown_nodes(tree, self.opened, top)
        self.depth, self.labels = {top: 0}, {top: f"⋮ {count(above, 'level')} above" if above else ""}
        self.faded = set() if set(scene.pruned).isdisjoint(tree.lineage(top)[:-1]) else {top}
        for node in self.nodes:
            if node in self.opened and (split := tree.split(node)):
                texts = branch_texts(split, tree.features[split.feature])
                for child, text in zip(tree.children(node), texts, strict=True):
                    self.depth[child], self.labels[child] = self.depth[node] + 1, text
                if node in scene.pruned or node in self.faded:
                    self.faded.update(tree.children(node))
        self.widths = {node: self._box_width(node) for node in self.nodes}
        self.slots = {node: self._slot_width(node) for node in self.nodes}
        self.x = {node: x + _MARGIN for node, x in across(tree, self.opened, self.slots).items()}

    def drawing(self) -> Drawing:
        width = max(self.x[node] + self.slots[node] / 2 for node in self.nodes) + _MARGIN
        height = self._y(max(self.nodes, key=self.depth.__getitem__)) + self.height + 2 * _MARGIN
        label = f"Decision tree for {self.tree.target.name}, {count(len(self.nodes), 'node')} shown"
        edges = {node: self._edge(node) for node in self.nodes[1:]}
        nodes = {node: self._node(node) for node in self.nodes}
        return Drawing(round(width), round(height), label, self.size, edges, nodes)

    def _y(self, node: int) -> float:
        return _MARGIN + self.depth[node] * self.pitch

    def _is_leaf(self, node: int) -> bool:
        return bool(self.tree.is_leaf[node]) or node in self.scene.pruned

    def _short(self, words: str, most: int) -> str:
        return words if self.scene.most_leaves is None or len(words) <= most else words[: most - 1] + "…"

    def _title(self, node: int, as_leaf: bool) -> str:
        tree, compact = self.tree, self.scene.compact
        if not as_leaf:
            return self._short(tree.features[tree.feature[node]].name, 11 if compact else 22)
        if compact and tree.is_leaf[node] and not tree.is_regression:
            return palette.glyph(tree.label[node])
        return self._short(prediction_text(tree, node), 8 if compact else 18)

    def _counts(self, node: int) -> list[tuple[int | None, str]]:
        """The line under the bar, in pieces: a class's index and its count, or else the total."""
        tree = self.tree
        present = [] if tree.is_regression else np.flatnonzero(tree.counts[node]).tolist()
        if not present or len(present) > _MOST_COUNTS:
            return [(None, count(_tenths((tree.weight if tree.rows is None else tree.rows)[node]), "row"))]
        return [(j, decimal(_tenths(tree.counts[node, j]), 1)) for j in present]

    def _box_width(self, node: int) -> float:
        # Pruning changes no width, so that nodes stay put. A waiting node's must not hint at its title.
        is_titled = self.scene.compact or _is_decided(self.tree, self.scene, node)
        title = text_width(self._title(node, bool(self.tree.is_leaf[node])), self.size) * is_titled
        if self.scene.compact:
            return max(title + 8, 20 if self.tree.is_leaf[node] else 44)
        counts = sum(text_width(text, 13) + (0 if j is None else 17) for j, text in self._counts(node))
        return max(title + 16, counts + 10, 50)

    def _slot_width(self, node: int) -> float:
        if self.scene.compact:
            return max(self.widths[node], text_width(self._small_label(node), 11)) + 5
        return max(self.widths[node], text_width(self._short(self.labels[node], 24), 14)) + 10

    def _small_label(self, node: int) -> str:
        """Above a compact node. A threshold is written once instead, between its two branches."""
        if node == self.nodes[0]:
            return self.labels[node]
        is_threshold = self.tree.features[self.tree.feature[self.tree.parent[node]]].is_numeric
        return "" if is_threshold else self._short(self.labels[node], 9)

    def _small_labels(self, node: int) -> str:
        tree, labels = self.tree, [(self._small_label(node), -17 if node in self.scene.badges else -3)]
        if node in self.opened and tree.features[tree.feature[node]].is_numeric:
            left, right = (self.labels[child] for child in tree.children(node))
            labels.append((f"{self._short(left, 10)} {right[0]}", self.height + 11))
        return "".join(
            f'<rect class="paper" x="{-text_width(words, 11) / 2:.0f}" y="{y - 9}" '
            f'width="{text_width(words, 11):.0f}" height="11" fill="{_PAPER}" opacity="0.85"/>'
            f'<text class="ink" y="{y}" font-size="11" fill="{INK}">{xml_text(words)}</text>'
            for words, y in labels
            if words
        )

    def _edge(self, node: int) -> str:
        parent = int(self.tree.parent[node])
        x0, y0, x1, y1 = self.x[parent], self._y(parent) + self.height, self.x[node], self._y(node)
        y1 -= 0 if self.scene.compact else 17
        on_trail = node in self.scene.trail
        thickness = 3.5 if on_trail else 1.2 + 3 * self.tree.weight[node] / self.tree.weight[0]
        middle = (y0 + y1) / 2
        return (
            f'<path d="M{x0:.0f} {y0:.0f}C{x0:.0f} {middle:.0f} {x1:.0f} {middle:.0f} {x1:.0f} {y1:.0f}" '
            f'stroke="{palette.ACCENT if on_trail else _LINE}" stroke-width="{thickness:.1f}" '
            f'opacity="{0.15 if node in self.faded else 0.75}"/>'
        )

    def _node(self, node: int) -> str:
        scene, width, decided = self.scene, self.widths[node], _is_decided(self.tree, self.scene, node)
        is_leaf = decided and self._is_leaf(node)
        stressed = node == scene.focus or node in scene.trail
        tint = palette.NUMBER if self.tree.is_regression else palette.colour(self.tree.label[node])
        stroke = palette.ACCENT if stressed else tint if is_leaf else _LINE
        box = f'x="{-width / 2:.0f}" width="{width:.0f}" height="{self.height}" rx="{10 if is_leaf else 4}"'
        title = self._title(node, is_leaf) if decided else "?"
        if node in scene.pruned:
            title = self._short(title, max(3, int(width / self.size / 0.56)))
        description = xml_text(self._description(node, decided))
        state = f' aria-expanded="{str(node in self.opened).lower()}"' if decided and not is_leaf else ""
        parts = [
            f'<g class="node{" focus" * (node == scene.focus)}{" faded" * (node in self.faded)}" '
            f'data-node="{node}" data-parent="{self.tree.parent[node]}" '
            f'data-link="{node_link(node)}" role="treeitem" '
            f'aria-level="{self.depth[node] + 1}"{state} '
            f'transform="translate({self.x[node]:.0f} {self._y(node):.0f})" '
            f'opacity="{0.22 if node in self.faded else 1}"><title>{description}</title>',
            f'<rect class="paper" {box} fill="{_PAPER}"/>',
            f'<rect class="frame" {box} fill="{tint}" fill-opacity="{0.22 if is_leaf else 0}" '
            f'stroke="{stroke}" '
            f'stroke-width="{3 if stressed else 1.3}" stroke-dasharray="{"none" if decided else "4 3"}"/>',
            f'<text class="ink" y="{self.size + 2:g}" fill="{INK}" font-weight="600">'
            f"{xml_text(title)}</text>",
            self._bar(node, width - (6 if scene.compact else 12)),
        ]
        if scene.compact:
            parts.append(self._small_labels(node))
        else:
            label = xml_text(self._short(self.labels[node], 24))
            parts.append(f'<text class="ink" y="-4" font-size="14" fill="{INK}">{label}</text>')
            parts.append(
                f'<text class="ink" y="43" font-size="13" fill="{INK}">{self._count_line(node)}</text>'
            )
        if node in scene.badges:
            parts.append(self._badge(node))
        if decided and not is_leaf and scene.most_leaves is not None:
            parts.append(self._fold_handle(node))
        return "".join(parts) + "</g>"

    def _count_line(self, node: int) -> str:
        return " ".join(
            text
            if j is None
            else f'<tspan data-link="{class_link(node_link(node), j)}" fill="{palette.colour(j)}">'
            f"{palette.glyph(j)}</tspan>{text}"
            for j, text in self._counts(node)
        )

    def _bar(self, node: int, width: float) -> str:
        """The classes' shares or, for regression, where the mean lies in the tree's range."""
        tree, top, x = self.tree, 19 if self.scene.compact else 23, -width / 2
        if not tree.weight[node]:
            return ""
        if tree.is_regression:
            low, span = tree.output.min(), np.ptp(tree.output)
            share = 0.05 + 0.95 * (tree.output[node, 0] - low) / span if span else 1
            pieces = [(palette.NUMBER, share), (palette.GREY + "44", 1 - share)]
        else:
            pieces = [
                (palette.colour(j), share) for j, share in enumerate(tree.output[node].tolist()) if share
            ]
        rects = []
        for fill, share in pieces:
            rects.append(
                f'<rect x="{x:.1f}" y="{top}" width="{share * width:.1f}" height="5" fill="{fill}"/>'
            )
            x += share * width
        return "".join(rects)

    def _badge(self, node: int) -> str:
        words, tone = self.scene.badges[node]
        fill, width = {1: palette.GOOD, 0: "#666C77", -1: palette.BAD}[tone], text_width(words, 13) + 9
        x, y = (self.widths[node] / 2 - width / 2 + 2, -6) if self.scene.compact else (0, self.height + 7)
        return (
            f'<g class="badge" transform="translate({x:.0f} {y})">'
            f'<rect x="{-width / 2:.0f}" y="-8" width="{width:.0f}" height="16" rx="8" fill="{fill}"/>'
            f'<text y="4.5" font-size="13" font-weight="700" fill="#fff">{xml_text(words)}</text></g>'
        )

    def _fold_handle(self, node: int) -> str:
        is_open = node in self.opened
        words = "−" if is_open else f"{self.tree.size[node] - 1} more"
        width = text_width(words, 11) + 10
        x = self.widths[node] / 2 + width / 4 if node in self.scene.badges and not self.scene.compact else 0
        return (
            f'<g class="fold{" open" * is_open}" opacity="{0 if is_open else 1}" '
            f'transform="translate({x:.0f} {self.height + 7})">'
            f'<rect class="paper" x="{-width / 2:.0f}" y="-7" width="{width:.0f}" height="14" rx="7" '
            f'fill="{_PAPER}" stroke="{_LINE}"/>'
            f'<text class="ink" y="4" font-size="11" fill="{INK}">{words}</text></g>'
        )

    def _description(self, node: int, decided: bool) -> str:
        tree = self.tree
        lines = [contents_text(tree, node)]
        if node != self.nodes[0]:
            column = tree.features[tree.feature[tree.parent[node]]]
            lines.insert(0, branch_condition(column, self.labels[node]))
        if not decided:
            lines.append("Waiting to be decided")
        elif self._is_leaf(node):
            stop = Stop.PRUNED if node in self.scene.pruned else Stop(tree.stop[node])
            lines.append(f"A leaf that predicts {prediction_text(tree, node)}: {STOP_REASONS[stop]}")
        else:
            lines.append(f"Splits on {tree.features[tree.feature[node]].name}")
        return "\n".join(lines)
