"""What stopping rules do, and what to conclude from comparing them with pruning."""

from core.explain.growth import Explanation
from core.explain.impurity import chi_square_working
from core.explain.rules import split_text
from core.notation import (
    count,
    decimal,
    formula,
    fraction,
    listing,
    number,
    rounded,
    term_places,
    traced,
    worked,
)
from core.trees.recipe import Recipe
from core.trees.stopping import chi_square_at
from core.trees.tree import Tree

_SMALL_COUNT = 5
_RARE, _SURELY_RARE = 0.1, 0.05  # the greatest p to call rare: of a split that stands, and of one that falls


def explain_test(tree: Tree, node: int, significance: float) -> Explanation:
    """The chi-square test of the split that a node of the unstopped tree has."""
    test = chi_square_at(tree, node)
    what, stands = split_text(tree.test(node), tree.features), test.p <= significance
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
