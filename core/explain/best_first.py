"""Growth under a limit on leaves, a turn at a time."""

from core.explain.growth import Explanation
from core.explain.rules import size_text, split_text
from core.notation import Worked, decimal, formula, fraction, number, term_places, traced, worked
from core.trees.best_first import BestFirst

_PLACES = 4


def priority_working(growth: BestFirst, node: int) -> Worked:
    tree, priority = growth.full, growth.priority[node]
    share = tree.weight[node] / tree.weight[0]
    places = term_places(lambda own: share * own, [priority / share], _PLACES, least=_PLACES)
    decrease = number(priority / share, places)
    own, whole = (traced(number(tree.weight[each], 2), f"n{each}") for each in (node, 0))
    numbers = formula("{} × {}", fraction(own, whole), decrease)
    return worked("Priority", "share × decrease", numbers, value=priority, places=_PLACES)


def explain_turn(growth: BestFirst, index: int) -> Explanation:
    tree, turn, waiting = growth.full, growth.turns[index], growth.waiting(index)
    test, rows = split_text(tree.test(turn.node), tree.features), size_text(tree, turn.node)
    if index == 0:
        lead = f"Growth starts at the root, with {rows}"
    elif len(waiting) == 1:
        lead = f"Only one leaf can split, with {rows}"
    else:
        best, next_best = (decimal(growth.priority[node], _PLACES) for node in waiting[:2])
        margin = (
            f"ties for the most, {best}" if best == next_best else f"removes most, {best} against {next_best}"
        )
        lead = f"Of the {len(waiting)} leaves that can split, the one with {rows} {margin}"
    if turn.splits:
        most = "" if growth.max_leaves is None else f" of at most {growth.max_leaves}"
        outcome = f"It splits on {test}, which makes {turn.leaves}{most} leaves."
    else:
        branches = tree.branches[turn.node]
        outcome = f"But the {branches} branches of {test} would pass the limit of {growth.max_leaves}."
    return Explanation(f"{lead}. {outcome}", (priority_working(growth, turn.node),))
