"""What stopping rules do, and what to conclude from comparing them with pruning."""

import numpy as np

from core.explain.growth import Explanation
from core.explain.impurity import chi_square_working
from core.explain.pruning import told_apart
from core.explain.reading import score_text
from core.explain.rules import split_text
from core.notation import (
    count,
    decimal,
    formula,
    fraction,
    listing,
    number,
    rounded,
    significant,
    term_places,
    traced,
    worked,
)
from core.trees.comparison import FULL, Outcome, Repeated, best_on_validation, errors, leaders
from core.trees.recipe import Recipe
from core.trees.stopping import chi_square_at
from core.trees.tree import Tree

_SMALL_COUNT = 5
_RARE, _SURELY_RARE = 0.1, 0.05  # the greatest p to call rare: of a split that stands, and of one that falls


def explain_test(tree: Tree, node: int, significance: float) -> Explanation:
    """The chi-square test of the split that a node of the unstopped tree has."""
    test, split = chi_square_at(tree, node), tree.split(node)
    assert split is not None
    what, stands = split_text(split, tree.features[split.feature]), test.p <= significance
    is_rare = test.p <= (_RARE if stands else _SURELY_RARE)
    # Enough decimals that p does not print as the very level that it is over.
    places = next((n for n in range(4, 12) if stands or rounded(test.p, n) > significance), 12)
    sentence = (
        f"Chance {'would rarely' if is_rare else 'could'} sort the rows as well as {what} does"
        f"{':' if is_rare == stands else ', but'} p = {decimal(test.p, places)} is "
        f"{'within' if stands else 'over'} {significance:g}, "
        f"so {'the split stands' if stands else 'growth stops here'}."
    )
    totals = (test.observed[0].sum(), test.observed[:, 0].sum(), test.observed.sum())
    places = term_places(lambda branch, kind, whole: branch * kind / whole, totals, least=2)
    branch, kind, whole = (
        traced(number(total, places), link)
        for total, link in zip(totals, ("branch0", "class0", "total"), strict=True)
    )
    first = worked(
        "First E",
        fraction(formula("branch total × class total"), formula("all rows")),
        fraction(formula("{} × {}", branch, kind), whole),
        value=test.expected[0, 0],
    )
    notes = ["This split was the best of many candidates, which makes p look smaller than it should."]
    if test.expected.min() < _SMALL_COUNT:
        notes.insert(0, f"Some expected counts are under {_SMALL_COUNT}, so p is only a rough guide.")
    return Explanation(sentence, (first, *chi_square_working(test)), tuple(notes))


def p_badge(tree: Tree, node: int, significance: float) -> tuple[str, int]:
    """A node's p in brief, and whether its split stands (1) or falls (−1)."""
    p = chi_square_at(tree, node).p
    return "p < 0.001" if p < 0.001 else f"p = {significant(p, 2)}", 1 if p <= significance else -1


def overfitting_sentence(outcomes: list[Outcome], index: int, validation_rows: int) -> str:
    """`outcomes` run from the smallest tree to the largest."""
    outcome, best = outcomes[index], best_on_validation(outcomes)
    training, validation = errors(outcomes, "training"), errors(outcomes, "validation")
    is_regression = outcome.tree.is_regression
    figures = (
        f"With {outcome.title}, the tree has {count(len(outcome.tree.leaves), 'leaf', 'leaves')}. "
        "Its error is "
        f"{score_text(training[index], is_regression)} on training rows and "
        f"{score_text(validation[index], is_regression)} on validation rows"
    )
    tied, leaves = leaders(outcomes), [len(each.tree.leaves) for each in outcomes]
    if len(tied) == len(outcomes) > 1:
        return f"{figures}, as it is at every step."
    if index in tied:
        is_smallest = leaves[index] == min(leaves[other] for other in tied)
        return f"{figures}, " + (
            "the lowest that it gets." if is_smallest else "no better than a smaller tree's."
        )
    if leaves[best] > leaves[index]:
        return f"{figures}, and a larger tree does better."
    lowest = told_apart(validation[best], validation[index], is_regression)[0]
    if leaves[best] == leaves[index] or training[index] >= training[best]:
        return f"{figures}, against {lowest} with {outcomes[best].title}."
    if not is_regression and round((validation[index] - validation[best]) * validation_rows) <= 1:
        return f"{figures}, up from {lowest}, but one row is too little to call that overfitting."
    return f"{figures}, up from {lowest}: it overfits."


def limits_text(recipe: Recipe) -> str:
    """What holds back even the recipe's full tree, if anything does."""
    settings, rules = recipe.settings, recipe.stopping
    limits = {
        f"a depth limit of {settings.max_depth}": settings.max_depth is not None,
        f"at least {count(settings.min_leaf, 'row')} a leaf": settings.min_leaf > 1,
        "C4.5's own rules": settings.corrections,
        f"a least gain of {rules.least_gain:g}": rules.least_gain,
        f"a chi-square test at {rules.significance}": rules.significance,
        f"at most {count(rules.max_leaves or 0, 'leaf', 'leaves')}": rules.max_leaves,
    }
    return listing([text for text, holds in limits.items() if holds] or [""])


def cost_sentence(outcomes: list[Outcome], index: int, limits: str) -> str:
    """One way of stopping against the last outcome, which is the pruned tree. All are within the `limits`."""
    outcome, pruned = outcomes[index], outcomes[-1]
    tree = outcome.tree
    shown = [score_text(each.validation, tree.is_regression) for each in (outcome, pruned)]
    size = count(len(tree.leaves), "leaf", "leaves")
    if outcome is pruned:
        how = f"with {limits}," if limits else "in full"
        return (
            f"Growing {how} and then pruning judges each split by all that follows it: {size}, "
            f"scoring {shown[0]} on validation rows."
        )
    if outcome.title == FULL:
        rule = f"no rule but {limits}," if limits else "no rule at all"
        return (
            f"With {rule} the tree takes {size}, and scores {shown[0]} on validation rows; pruned, "
            f"it scores {shown[1]}."
        )
    stops_at_once = tree.nodes == 1 < max(each.tree.nodes for each in outcomes)
    where = "stops at the root, seeing only one split ahead," if stops_at_once else f"leaves {size}"
    return (
        f"{outcome.title} {where} and scores {shown[0]} on validation rows, "
        f"against {shown[1]} for growing and then pruning."
    )


def one_split_sentence(outcomes: list[Outcome]) -> str:
    tied = [outcomes[index].title for index in leaders(outcomes)]
    least, most = (pick(outcome.tree.nodes for outcome in outcomes) for pick in (min, max))
    sizes = f"{'all leave' if least == most else f'leave {least} to'} {count(most, 'node')}"
    verdict = "leads" if len(tied) == 1 else "tie" if len(tied) == len(outcomes) else "tie for the lead"
    return (
        f"The methods {sizes}, and {_named(tied, len(outcomes))} {verdict} on validation rows. "
        "But this is one split, and some methods chose on those very rows."
    )


def repeated_sentence(repeated: Repeated) -> str:
    test, titles = repeated.test, repeated.titles
    tied = [titles[rival] for rival in test.leaders]
    has = (
        "has the best"
        if len(tied) == 1
        else "have the same"
        if len(tied) == len(titles)
        else "share the best"
    )
    lead = (
        f"Over {len(test.scores)} splits, {_named(tied, len(titles))} {has} mean test score, "
        f"{score_text(test.means[test.best], test.lower_is_better)}"
    )
    behind = [titles[rival] for rival in np.flatnonzero(test.behind)]
    if behind:
        trail = f"{'trails' if len(behind) == 1 else 'trail'} {'it' if len(tied) == 1 else 'them'}"
        return f"{lead}. Only {_named(behind, len(titles))} {trail} by more than noise."
    if test.undecided.any():
        return f"{lead}, but these splits are too few to tell the differences from noise."
    noise = ", but the differences are within noise" * (len(tied) < len(titles))
    return f"{lead}{noise}.{' The sizes are what differ.' * bool(repeated.nodes.behind.any())}"


def _named(titles: list[str], methods: int) -> str:
    """One or two of so many methods by name, and more by their number."""
    if len(titles) <= 2:
        return listing(f"“{title}”" for title in titles)
    return f"{'all ' * (len(titles) == methods)}{len(titles)} methods"
