"""Cut and restore nodes by hand.

The link keeps the learner's moves in order, so that Undo takes back the last whatever it was. A move is a
node's path to cut it, "-" and a path to restore it, "full" to start afresh, or METHOD:STEPS:SETTING to start
from the tree after so many of a method's steps.
"""

from dataclasses import dataclass, replace

from core.explain.growth import Explanation
from core.explain.pruning import changes, explain_step
from core.trees.pruning.record import Pruning, Step
from core.trees.pruning.reduced_error import prune_by_hand
from core.trees.recipe import Recipe
from core.trees.tree import Tree
from lessons.common.tree_view import path_text, read_path
from lessons.kit.controls import button
from lessons.kit.lesson import View
from lessons.kit.screen import Screen
from lessons.prune.settings import CONFIDENCE, CUTS, STRICT, PruneSetup, pruned
from lessons.prune.stage import Curves, Moment, opening, pruning_frame
from lessons.prune.wording import restoring_sentence, starting_sentence
from render.frame import Frame, line

_AFRESH = "full"
Moves = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class HandCuts:
    """`cuts` stand in `base`, which is the full tree after the steps `taken` up to C4.5's last raising.

    last_move: the last one that changed anything.
    """

    taken: tuple[Step, ...]
    base: Tree
    cuts: list[int]
    last_move: str

    @property
    def tree(self) -> Tree:
        return self.base.cut(self.cuts)

    def node(self, move: str) -> int:
        node = self.base.find(read_path(move.removeprefix("-")))
        if node is None:
            raise ValueError(move)
        return node

    def move_for(self, clicked: int) -> Moves:
        """A click cuts a node. On a cut node, or on what faded under it, it restores the highest cut."""
        cut = next((above for above in self.base.lineage(clicked) if above in self.cuts), None)
        if cut is not None:
            return (f"-{path_text(self.base.path(cut))}",)
        return () if self.base.is_leaf[clicked] else (path_text(self.base.path(clicked)),)


def _after(setup: PruneSetup, moves: Moves) -> HandCuts:
    """Raises ValueError for moves that are not possible in this tree."""
    start = max((index + 1 for index, move in enumerate(moves) if _is_a_start(move)), default=0)
    made = _start(setup, moves[start - 1] if start else _AFRESH)
    cuts, last_move = dict.fromkeys(made.cuts), made.last_move
    for move in moves[start:]:
        node, restores = made.node(move), move.startswith("-")
        is_out_of_reach = any(above in cuts for above in made.base.lineage(node)[:-1])
        if is_out_of_reach or made.base.is_leaf[node] or restores != (node in cuts):
            continue  # only a typed link has such a move
        last_move = move
        if restores:
            del cuts[node]
        else:
            cuts[node] = None
    return replace(made, cuts=list(cuts), last_move=last_move)


def _is_a_start(move: str) -> bool:
    return move == _AFRESH or ":" in move


def _start(setup: PruneSetup, move: str) -> HandCuts:
    unpruned = Recipe(setup.recipe.settings, setup.recipe.stopping)
    if move == _AFRESH:
        return HandCuts((), pruned(replace(setup, recipe=unpruned)).full, [], move)
    method, steps, setting = move.split(":")
    if method not in setup.methods:
        raise ValueError(move)
    if method == "error-based":
        recipe = replace(unpruned, pruning=method, confidence=CONFIDENCE.parse(setting))
    else:
        recipe = replace(unpruned, pruning=method, strict=STRICT.parse(setting))
    pruning = pruned(replace(setup, recipe=recipe))
    done = range(len(pruning.steps) + 1).index(int(steps))
    raised = max((index + 1 for index, step in enumerate(pruning.steps[:done]) if step.graft), default=0)
    return HandCuts(pruning.steps[:raised], *pruning.cuts_after(done), move)


def _moves(screen: Screen, setup: PruneSetup) -> Moves:
    def read(text: str) -> Moves:
        _after(setup, moves := CUTS.parse(text))
        return moves

    return screen[replace(CUTS, read=read)]


def cut_by_hand(screen: Screen, setup: PruneSetup) -> Tree | None:
    """The learner's tree, unless it starts from a method's."""
    moves = _moves(screen, setup)
    start = next(filter(_is_a_start, reversed(moves)), _AFRESH)
    return _after(setup, moves).tree if start == _AFRESH else None


def take_over(screen: Screen, setup: PruneSetup, done: int, clicked: int) -> None:
    """Go on by hand from a method's tree. Earlier moves stay, for Undo to go back to."""
    recipe, moves = setup.recipe, _moves(screen, setup)
    setting = CONFIDENCE.text(recipe.confidence) if recipe.pruning == "error-based" else int(recipe.strict)
    if done or moves:
        moves += (f"{recipe.pruning}:{done}:{setting}" if done else _AFRESH,)
    screen[CUTS] = moves + _after(setup, moves).move_for(clicked)


def frame(setup: PruneSetup, step: int, screen: Screen) -> Frame:
    moves, rows = _moves(screen, setup), setup.rows
    made, full = _after(setup, moves), pruned(setup).full
    steps = made.taken + prune_by_hand(made.base, rows.validation, made.cuts).steps
    pruning = Pruning(full, steps, len(steps))
    curves = Curves.of(pruning, rows)

    def keep(moves: Moves) -> None:
        screen[CUTS] = moves

    now = _moment(setup, made, pruning)
    shown = pruning_frame(
        setup, now, curves, screen, lambda node: keep(moves + made.move_for(node)), (made.base, made.cuts)
    )
    undo = button("Undo", lambda: keep(moves[:-1]), bool(moves))
    return replace(
        shown, tools=line(undo, button("Restore all", lambda: keep((*moves, _AFRESH)), bool(steps)))
    )


def _moment(setup: PruneSetup, made: HandCuts, pruning: Pruning) -> Moment:
    """What the last move did."""
    data, done, tree, move = setup.rows.validation, len(pruning.steps), made.tree, made.last_move
    if _is_a_start(move):
        if not done:
            return opening(setup, pruning.full)
        return Moment(
            done, tree, Explanation(starting_sentence(pruning.full, tree, move.split(":")[0], data))
        )
    node = made.node(move)
    before = made.base.cut({*made.cuts} ^ {node})
    if move.startswith("-"):
        explanation = Explanation(restoring_sentence(before, tree, node, data))
    else:
        explanation = explain_step(pruning.steps[-1], before, setup.recipe, data)
    return Moment(done, tree, explanation, node, changes(before, tree, data))


HAND = View(frame)
