"""Cross-validation, a fold at a time, in words and sums."""

from collections.abc import Sequence

from core.arrays import TIE
from core.explain.growth import Explanation
from core.explain.pruning import loss_text
from core.notation import (
    Worked,
    count,
    formula,
    fraction,
    join,
    number,
    root,
    sum_places,
    term_places,
    traced,
    worked,
)
from core.trees.cross_validation import CrossValidation

_MOST_TERMS, _MOST_LONG_TERMS = 7, 3
_PLACES = 4
ALL_FOLDS = "folds"  # as a link


def explain_dealing(judged: CrossValidation, titles: Sequence[str], is_path: bool) -> Explanation:
    """`is_path` if the candidates are the subtrees of cost-complexity pruning."""
    choices = (
        f"{len(titles):,} choices, from {titles[0]} to {titles[-1]}"
        if titles[1:]
        else f"one choice, {titles[0]}"
    )
    sentence = (
        f"The {len(judged.fold):,} rows are dealt into {judged.folds:,} folds. "
        f"Each in turn is held out, to judge {choices}."
    )
    note = "The subtrees come from all rows. A fold's own tree is pruned at an α typical of each."
    return Explanation(sentence, (), (note,) * is_path)


def explain_fold(judged: CrossValidation, fold: int, candidate: int, title: str) -> Explanation:
    """One fold's turn, with the working for one candidate."""
    held_out, errors = int(judged.sizes[fold]), judged.fold_errors[fold]
    low, high = loss_text(errors.min(), judged), loss_text(errors.max(), judged)
    spread = f"is {low} at every size" if low == high else f"runs from {low} to {high} with the tree's size"
    sentence = (
        f"Fold {fold + 1} of {judged.folds} holds out {count(held_out, 'row')}, and a new tree grows on the "
        f"other {len(judged.fold) - held_out:,}. The held-out {judged.loss} {spread}."
    )
    general = fraction(formula("Σ loss"), formula("rows"))
    total = judged.totals[fold, candidate]
    numbers = fraction(total, held_out, term_places(lambda own: own / held_out, [total], _PLACES, least=2))
    own = worked(
        "This fold", general, traced(numbers, fold_link(fold)), value=errors[candidate], places=_PLACES
    )
    working = (own, error_working(judged, candidate, fold + 1)) if fold else (own,)
    return Explanation(sentence, working, (f"The working is for {title}.",))


def fold_link(fold: int) -> str:
    return f"fold{fold}"


def error_working(judged: CrossValidation, candidate: int, folds: int | None = None) -> Worked:
    """The mean loss over the rows of the first `folds`, or of all. Each term is traced to its fold."""
    folds = folds or judged.folds
    losses, rows, places = judged.totals[:folds, candidate], judged.sizes[:folds].sum(), 2
    if folds <= _MOST_LONG_TERMS:
        places = term_places(lambda *each: sum(each) / rows, losses, _PLACES, least=2)
    terms = [number(total, places) for total in losses]
    is_short = max(len(term.text) for term in terms) <= 3
    terms = [traced(term, fold_link(fold)) for fold, term in enumerate(terms)]
    totals = join(" + ", terms, _MOST_TERMS if is_short else _MOST_LONG_TERMS)
    return worked(
        "e" if folds == judged.folds else "So far",
        fraction(totals, rows),
        value=judged.error_after(folds)[candidate],
        places=_PLACES,
    )


def standard_error_working(judged: CrossValidation, candidate: int) -> Worked:
    rows = len(judged.fold)
    if not judged.counts_mistakes:
        deviation = judged.deviation[candidate]
        places = term_places(lambda own: own / rows**0.5, [deviation], _PLACES, least=_PLACES)
        general = fraction(formula("deviation of the losses"), root(formula("n")))
        numbers = fraction(number(deviation, places), root(number(rows)))
    else:
        e = judged.error[candidate]
        places = term_places(lambda own: abs(own * (1 - own) / rows) ** 0.5, [e], _PLACES, least=_PLACES)
        error = number(e, places)
        general = root(fraction(formula("e (1 − e)"), formula("n")))
        numbers = root(fraction(formula("{} × (1 − {})", error, error), rows))
    return worked(
        "SE", general, traced(numbers, ALL_FOLDS), value=judged.standard_error[candidate], places=_PLACES
    )


def explain_least(judged: CrossValidation, titles: Sequence[str]) -> Explanation:
    best = judged.least
    ties = int((judged.error[:best] <= judged.error[best] * (1 + TIE)).sum())
    sentence = (
        f"Every row has now been held out once. Over all {len(judged.fold):,}, the least {judged.loss} "
        f"is {loss_text(judged.error[best], judged)}, with {titles[best]}."
    )
    note = f"{count(ties, 'larger choice ties', 'larger choices tie')}, and the smallest wins."
    working = (error_working(judged, best), standard_error_working(judged, best))
    return Explanation(sentence, working, (note,) if ties else ())


def explain_one_se(judged: CrossValidation, titles: Sequence[str]) -> Explanation:
    best, chosen, bar = judged.least, judged.one_se, loss_text(judged.bar, judged)
    if chosen == best:
        sentence = (
            f"No smaller tree comes within one standard error, up to {bar}, "
            f"so the one-SE rule also takes {titles[best]}."
        )
    else:
        sentence = (
            f"Anything up to {bar} is within one standard error of the least, so the one-SE rule takes the "
            f"smallest such tree: {titles[chosen]}, at {loss_text(judged.error[chosen], judged)}."
        )
    parts = judged.error[best], judged.standard_error[best]
    terms = join(" + ", [number(each, sum_places(parts, _PLACES)) for each in parts])
    working = (
        standard_error_working(judged, best),
        worked("Bar", "least + SE", traced(terms, ALL_FOLDS), value=judged.bar, places=_PLACES),
    )
    return Explanation(sentence, working)
