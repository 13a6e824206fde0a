"""Each step of pruning in a sentence and in figures."""

import math
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from core.arrays import TIE, Floats, Ints
from core.data.dataset import Dataset
from core.explain.growth import Explanation
from core.explain.reading import score_name, score_text
from core.explain.rules import node_name
from core.notation import (
    Math,
    Worked,
    bracket,
    count,
    decimal,
    formula,
    fraction,
    join,
    number,
    percent,
    power,
    root,
    rounded,
    term_places,
    traced,
    worked,
)
from core.trees.cross_validation import CrossValidation
from core.trees.pruning.cost_complexity import alphas, steps_at
from core.trees.pruning.error_based import SLACK, upper_limit, z_score
from core.trees.pruning.record import Estimates, Link, Pruning, Step, ValidationLosses
from core.trees.pruning.reduced_error import savings_by_node
from core.trees.pruning.scoreboard import loss_tolerance
from core.trees.recipe import Recipe
from core.trees.routing import losses, predict, row_losses, score_from
from core.trees.tree import Tree

_SLIGHT = 0.05  # of the root's impurity


@dataclass(frozen=True, eq=False)
class Changes:
    """The rows that one tree does better or worse on than another, and both trees' outputs for all rows."""

    mended: Ints
    broken: Ints
    before: Floats
    after: Floats

    @property
    def kinds(self) -> dict[int, str]:
        """By row, "mended" or "broken"."""
        return dict.fromkeys(self.mended.tolist(), "mended") | dict.fromkeys(self.broken.tolist(), "broken")


def changes(before: Tree, after: Tree, rows: Dataset) -> Changes:
    old, new = predict(before, rows.X), predict(after, rows.X)
    was, now = (losses(output, rows.y, rows.is_regression, before.costs) for output in (old, new))
    saved = was - now
    largest_first, tolerance = np.argsort(-np.abs(saved), kind="stable"), loss_tolerance(before)
    mended, broken = (largest_first[sign * saved[largest_first] > tolerance] for sign in (1, -1))
    return Changes(mended, broken, old, new)


def explain_step(step: Step, before: Tree, recipe: Recipe, validation: Dataset | None) -> Explanation:
    figures = step.figures
    if isinstance(figures, Link):
        return _explain_link(step, figures, before, recipe.settings.scoring.measure.name)
    if isinstance(figures, Estimates):
        return _explain_estimates(step, figures, before, recipe.confidence)
    assert validation is not None
    if before.costs or before.weighing:
        return _explain_weighted_losses(step, figures, before, validation)
    return _explain_losses(step, figures, before, validation)


def _explain_weighted_losses(step: Step, figures: ValidationLosses, tree: Tree, rows: Dataset) -> Explanation:
    """Where mistakes count unequally, by their costs or by their rows' weights."""
    node = step.nodes[0]
    what, general = ("costs", "Σ cost") if tree.costs else ("weighted errors", "Σ_wrong w")

    def total(title: str, judged: Tree, value: float) -> Worked:
        """Wrong rows that count the same are gathered."""
        weights = row_losses(judged, rows)
        distinct, times = np.unique(weights[weights > 0], return_counts=True)
        places = term_places(lambda *each: float(times @ each), distinct) if len(times) else 3
        terms = [
            formula("{} × {}", n, number(weight, places)) for n, weight in zip(times, distinct, strict=True)
        ]
        numbers = [join(" + ", terms, 4)] if terms else []
        return worked(title, traced(formula(general), f"n{node}"), *numbers, value=value)

    return Explanation(
        f"{step.action.capitalize()} {node_name(tree, node)}: the validation rows' {what} add up to "
        f"{decimal(figures.leaf)} with a leaf there, and to {decimal(figures.subtree)} with the subtree.",
        (
            total("With the subtree", tree, figures.subtree),
            total("With one leaf", tree.cut([node]), figures.leaf),
        ),
        ("The class weights are scaled so that an average training row weighs 1.",) if tree.weighing else (),
    )


def effect_text(
    changed: Changes, old: float, new: float, rows: Dataset, is_done: bool, role: str = "validation"
) -> str:
    """ "mends 2 validation rows and breaks 0, so accuracy goes from 75.0% to 77.6%"."""
    mended, broken = len(changed.mended), len(changed.broken)
    would, s = ("", "s") if is_done else ("would ", "")
    verbs = ("help", "hurt") if rows.is_regression else ("mend", "break")
    if mended or broken:
        effect = f"{would}{verbs[0]}{s} {count(mended, role + ' row')} and {verbs[1]}{s} {broken}"
    else:
        effect = f"{would}change{s} nothing for the {role} rows"
    if math.isclose(old, new, rel_tol=TIE):
        moves = f"stay{s} at {score_text(old, rows.is_regression)}"
    else:
        moves = "{} from {} to {}".format(
            "goes" if is_done else "go", *told_apart(old, new, rows.is_regression)
        )
    return f"{effect}, so {score_name(rows.is_regression)} {would}{moves}"


def told_apart(one: float, other: float, is_regression: bool) -> tuple[str, str]:
    """Two scores, with as many decimals as it takes to show that they differ."""
    for more in range(9):
        first, second = (
            decimal(x, 2 + more) if is_regression else percent(x, 1 + more) for x in (one, other)
        )
        if first != second:
            return first, second
    return score_text(one, is_regression), score_text(other, is_regression)


def _explain_losses(step: Step, figures: ValidationLosses, tree: Tree, rows: Dataset) -> Explanation:
    node, changed = step.nodes[0], changes(tree, tree.cut(step.nodes), rows)
    old, new = score_from(figures.subtree, rows), score_from(figures.leaf, rows)
    where, outcome = node_name(tree, node), effect_text(changed, old, new, rows, step.action == "cut")
    if step.action == "cut":
        sentence = f"Cutting {where} removes {count(tree.size[node] - 1, 'node')}. It {outcome}."
    else:
        sentence = f"Keep {where}: a leaf there {outcome}."
    n = traced(len(rows), "validation")
    if rows.is_regression:
        sums = [fraction(_total(loss, len(rows)), n) for loss in (figures.subtree, figures.leaf)]
        general = fraction(formula("Σ (y − prediction)²"), formula("n"))
    else:
        counts = {
            "right": len(rows) - figures.subtree,
            "mended": len(changed.mended),
            "broken": len(changed.broken),
        }
        right, *moved = (traced(own, link) if own else number(0) for link, own in counts.items())
        sums = [fraction(right, n), fraction(formula("{} + {} − {}", right, *moved), n)]
        general = fraction(formula("right"), formula("rows"))
    working = (
        worked("With the subtree", general, sums[0], value=old),
        worked("With one leaf", sums[1], value=new),
    )
    return Explanation(sentence, working)


def _total(loss: float, rows: int) -> Math:
    return number(loss, term_places(lambda total: total / rows, [loss], least=2))


def _explain_link(step: Step, link: Link, tree: Tree, measure: str) -> Explanation:
    node, is_slight = step.nodes[0], bool(link.alpha <= _SLIGHT * tree.impurity[0])
    sentence = (
        f"The weakest link is {node_name(tree, node)}: its {link.leaves} leaves lower the training cost "
        f"({measure}) by {'only ' * is_slight}{decimal(link.alpha, 4)} for each extra leaf, "
        "so it goes at that α."
    )
    rows, total, impurity = float(tree.weight[node]), float(tree.weight[0]), float(tree.impurity[node])
    rows_places = term_places(lambda n: n / total * impurity, [rows], 4, least=2)
    places = term_places(lambda i: rounded(rows, rows_places) / total * i, [impurity], 4)
    own = traced(number(rows, rows_places), f"n{node}")
    share = formula("{} × {}", fraction(own, traced(total, "n0")), number(impurity, places))
    costs = (link.leaf, link.subtree)
    places = term_places(lambda leaf, subtree: (leaf - subtree) / (link.leaves - 1), costs, 4, least=4)
    general = fraction(formula("R(t) − R(T_t)"), formula("leaves − 1"))
    numbers = fraction(join(" − ", [number(cost, places) for cost in costs]), formula("{} − 1", link.leaves))
    working = (
        worked("R(t)", f"share × {measure}", share, value=link.leaf, places=4),
        worked("R(T_t)", traced(formula("Σ R(leaf)"), f"n{node}"), value=link.subtree, places=4),
        worked("α", general, numbers, value=link.alpha, places=4),
    )
    tied = [f"{count(len(step.nodes) - 1, 'other link ties', 'other links tie')}, so they go together."]
    return Explanation(sentence, working, tuple(tied * (len(step.nodes) > 1)))


def _explain_estimates(step: Step, estimates: Estimates, tree: Tree, confidence: float) -> Explanation:
    where, link = node_name(tree, step.nodes[0]), f"n{step.nodes[0]}"
    leaf, subtree, raised = (
        decimal(value, 2) for value in (estimates.leaf, estimates.subtree, estimates.raised)
    )
    sentence = {
        "cut": f"Cut {where}: C4.5 expects {leaf} errors from a leaf, against {subtree} from the subtree.",
        "keep": f"Keep {where}: C4.5 expects {subtree} errors from the subtree, against {leaf} from a leaf.",
        "raise": f"Replace {where} with its heaviest branch: C4.5 expects {raised} errors from that, "
        f"against {subtree} from the subtree and {leaf} from a leaf.",
    }[step.action]
    working = (
        *estimate_working(
            "Leaf", estimates.weight, estimates.errors, estimates.leaf, confidence, (link, link)
        ),
        worked("Subtree", traced(formula("Σ leaf estimates"), link), value=estimates.subtree, places=2),
        worked("Heaviest branch with all rows", value=estimates.raised, places=2),
    )
    note = f"N rows, E of them wrong. The simpler tree wins unless it is worse by over {SLACK}."
    return Explanation(sentence, working, (note,))


def estimate_working(
    symbol: str, n: float, e: float, expected: float, confidence: float, links: tuple[str, str]
) -> list[Worked]:
    """The upper confidence limit on the errors of n rows, e of them wrong. `links` are those of n and e."""

    if e < 1e-9:
        numbers = formula("{} × (1 − {})", traced(n, links[0]), power(number(confidence), fraction(1, n)))
        return [worked(symbol, numbers, value=expected, places=2)]
    if e < 1 or e + 0.5 >= n:
        how = "between the limits for no error and one" if e < 1 else "all of the rows"
        return [worked(symbol, how, value=expected, places=2)]
    f, z = (e + 0.5) / n, z_score(confidence)

    def limit(f: Math, n: Math, z: Math) -> Math:
        square, variance = formula("{}²", z), fraction(formula("{}(1 − {})", f, f), n)
        spread = root(formula("{} + {}", variance, fraction(square, formula("4 × {}²", n))))
        top = formula("{} + {} + {} {}", f, fraction(square, formula("2 × {}", n)), z, spread)
        bottom = formula("1 + {}", fraction(square, n))
        wrapping = formula("{} × {}", fraction(n, bottom), bracket(top))  # no line can break over a bar
        return Math(formula("{} × {}", n, fraction(top, bottom)).text, wrapping.latex)

    places = term_places(upper_limit, (f, n, z), 2)
    row_places = term_places(lambda wrong, rows: (wrong + 0.5) / rows, (e, n), least=2)
    put_in = limit(number(f, places), number(n, places), number(z, places))
    rows, wrong = map(traced, (number(n, row_places), number(e, row_places)), links)
    general = fraction(formula("E + 0.5"), formula("N"))
    return [
        worked("f", general, fraction(formula("{} + 0.5", wrong), rows), value=f),
        worked(symbol, put_in, value=expected, places=2),
    ]


def closing_sentence(pruning: Pruning, recipe: Recipe, validation: Dataset | None) -> str:
    """Why the method ends where it does."""
    tree = pruning.tree
    left = f"{tree.nodes} of {count(pruning.full.nodes, 'node')}"
    if pruning.full.nodes == 1:
        return "The tree is a single leaf, so there is nothing to prune."
    if judged := pruning.cross_validation:
        least, bar = loss_text(judged.error[judged.least], judged), loss_text(judged.bar, judged)
        kept = ", and the smallest subtree that has it"
        if recipe.one_se:
            kept = f". The smallest subtree within one standard error, up to {bar},"
        found = f"Over {judged.folds:,} folds the least {judged.loss} is {least}"
        return f"{found}{kept} is kept. That leaves {left}."
    if recipe.pruning == "cost-complexity":
        if recipe.alpha is not None:
            alpha = f"{recipe.alpha:.12g}"
            return f"At your α = {alpha}, every link that is no stronger is cut, which leaves {left}."
        picks = "the validation rows' weighted errors pick" if tree.weighing else "validation picks"
        return (
            f"Of the {count(len(pruning.steps) + 1, 'subtree')} on the path, "
            f"{picks} the one from α = {alpha_text(pruning, pruning.chosen)}, with {left}."
        )
    if tree.nodes == 1:
        return "Pruning stops because only the root is left."
    if recipe.pruning != "reduced-error" or validation is None:
        return f"The pass has reached the root, so pruning stops with {left}."
    saved = float(savings_by_node(tree, validation)[tree.internal].max())
    if saved == 0:
        return (
            f"Pruning stops with {left}: no cut would improve the validation score, and a tie is not enough."
        )
    if tree.costs or tree.weighing:
        harm = f"add {decimal(-saved)} to the {'validation cost' if tree.costs else 'weighted errors'}"
    elif tree.is_regression:
        harm = f"add {decimal(-saved / len(validation))} to the mean squared error"
    else:
        harm = f"lose {count(-saved, 'validation row')}"
    return f"Pruning stops with {left}: every cut that is left would do harm, and the mildest would {harm}."


def loss_text(value: float, judged: CrossValidation) -> str:
    return percent(value) if judged.counts_mistakes else decimal(value)


def alpha_text(path: Pruning, steps: int) -> str:
    """The α from which the tree after so many steps is the best, so rounded that it gives that tree."""
    alpha = float(alphas(path)[steps])
    for places in range(4, 17):
        nearest = Decimal(decimal(alpha, places))
        last_digit = Decimal(10) ** min(int(nearest.as_tuple().exponent), -places)
        for tried in map(float, (nearest, nearest + last_digit)):
            if steps_at(path, np.array(tried)) == steps:
                return f"{tried:.12g}"
    return f"{alpha:.12g}"
