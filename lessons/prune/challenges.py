"""The judge of the course's challenge in this lesson."""

from dataclasses import replace

from core.notation import count, percent
from core.trees.routing import score
from lessons.kit.challenge import Judge, Verdict
from lessons.kit.screen import Screen
from lessons.prune.hand import cut_by_hand
from lessons.prune.settings import PruneSetup, pruned


def best_cuts(yours: PruneSetup, opening: PruneSetup, screen: Screen) -> Verdict:
    """The tree to match is that of reduced-error pruning, which here is the smallest of the best."""
    tree, rows = cut_by_hand(screen, yours), yours.rows.validation
    if tree is None:
        return Verdict(False, "A method made some of these cuts. Press Restore all, and make your own.")
    best = pruned(replace(opening, recipe=replace(opening.recipe, pruning="reduced-error"))).tree
    own, most, nodes = score(tree, rows), score(best, rows), len(tree.preorder)
    words = f"Your tree scores {percent(own)} on the validation rows, with {count(nodes, 'node')}."
    if own < most:
        return Verdict(False, f"{words} Another scores more.")
    is_smallest = nodes <= len(best.preorder)
    return Verdict(
        is_smallest,
        words if is_smallest else f"{words} That is the best score, but a smaller tree has it too.",
    )


JUDGES: dict[str, Judge] = {"pruning": best_cuts}
