"""Inside one tree of a forest: the features that each node drew, and the better one that it did not."""

from dataclasses import dataclass, replace

from core.data.dataset import Dataset
from core.ensembles.forest import NodeDraw, node_draw
from core.ensembles.learners import tree_settings
from core.explain.rules import split_text
from core.notation import decimal
from core.trees.tree import Tree
from lessons.bagging.forest import trees_of
from lessons.bagging.forest_wording import draw_sentence
from lessons.common.pools import PoolSetup, fitted
from lessons.common.tree_view import FOLD, tree_view
from lessons.kit.fields import Whole
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from render import palette
from render.frame import Frame, Panel, Question, column, row
from render.markup import bar, fine_print, heading, tag
from render.svg import Scene
from render.tables import table

MEMBER = Whole("member", "Tree in view", 1, low=1, high=1, style="box")

_MOST_LEAVES, _MOST_LISTED, _MOST_GUESSES = 6, 30, 3


@dataclass(frozen=True)
class OneTree:
    setup: PoolSetup
    member: int

    @property
    def tree(self) -> Tree:
        return trees_of(fitted(self.setup).pool)[self.member]


def frame(shown: OneTree, step: int, screen: Screen) -> Frame:
    judged, tree = fitted(shown.setup), shown.tree
    pool, splits = judged.pool, tree.internal.tolist()
    node = splits[step] if splits else 0
    scene = Scene(focus=node, grown=int(tree.position[node]) + 1, most_leaves=_MOST_LEAVES)

    def go_to(picked: int) -> None:
        if picked in splits:
            screen.go(splits.index(picked))

    picture = tree_view(screen, tree, scene, go_to)
    draw = node_draw(pool, shown.member, node)
    if draw is None:
        why = "C4.5's pruning moved this split up from below" if splits else "This tree is a single leaf"
        return Frame(f"{why}, so there is no draw to show.", column(picture))
    score = tree_settings(pool.data, pool.settings).scoring.score_name
    is_given = bool(pool.settings.subspaces)

    def side(is_decided: bool) -> Panel:
        note = "Grey features were not drawn. Each node draws afresh, from those that can split it."
        note = "Grey features were not given to this tree." if is_given else note
        listed = _candidates(draw, pool.data, is_decided, "given" if is_given else "drawn")
        return column(
            heading(f"Each feature's best split, by {score}"), listed, fine_print([note, *judged.notices])
        )

    # The best of all is the tempting guess.
    drawn = [each for each in draw.candidates if draw.drawn[each.split.feature]]
    guesses = [draw.winner, draw.candidates[0], *drawn]
    offered = sorted(list(dict.fromkeys(each.split.feature for each in guesses))[:_MOST_GUESSES])

    def question() -> Question:
        waiting = tree_view(screen, tree, replace(scene, grown=int(tree.position[node])))
        return Question(
            f"This node {'has' if is_given else 'drew'} the purple features. Which feature does it split on?",
            row(waiting, side(False)),
            [pool.data.feature_names[feature] for feature in offered],
            [offered.index(draw.winner.split.feature)],
        )

    asks = question if len(offered) > 1 else None
    return Frame(draw_sentence(draw, pool.data, is_given), row(picture, side(True)), question=asks)


def _candidates(draw: NodeDraw, data: Dataset, is_decided: bool, drawn: str) -> Panel:
    """The best few, and all that were drawn."""
    top, rows = max(each.score for each in draw.candidates) or 1, []
    listed = [
        each
        for rank, each in enumerate(draw.candidates)
        if rank < _MOST_LISTED or draw.drawn[each.split.feature]
    ]
    for each in listed:
        is_drawn = draw.drawn[each.split.feature]
        verdict = "splits" if is_decided and each is draw.winner else drawn if is_drawn else ""
        rows.append(
            [
                split_text(each.split, data.features),
                bar(each.score / top, palette.ACCENT if is_drawn else palette.GREY + "77"),
                decimal(each.score),
                tag("b", "missed", kind="sw-wrong") if is_decided and each is draw.missed else verdict,
            ]
        )
    marked = [place for place, each in enumerate(listed) if is_decided and each is draw.winner]
    return table(
        ["Split", "", "Score", ""], rows, "lbrl", marked, "The features at this node", "sw-draws sw-spaced"
    )


DRAWS = View(frame, lambda shown: max(len(shown.tree.internal), 1), "Node", selection=[FOLD])
