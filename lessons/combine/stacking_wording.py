"""What each step of stacking did."""

import numpy as np

from core.arrays import Floats
from core.ensembles.combiners import RULES
from core.ensembles.pool import Pool
from core.ensembles.stacking import FOLDS, Combiner, Stack, StackingStudy
from core.explain.combining import member_link
from core.explain.gradient import signed_sum
from core.notation import (
    Math,
    Worked,
    count,
    decimal,
    e_to,
    fixed,
    formula,
    fraction,
    join,
    listing,
    name,
    number,
    percent,
    rounded,
    term_places,
    worked,
)

INTERCEPT, GATHERED = "intercept", "gathered"  # as links
_MOST_TERMS = 6
_MOST_PRODUCTS = 3  # that fit in a cell of a table


def fold_sentence(stack: Stack, fold: int) -> str:
    rows, filled = int((stack.fold == fold).sum()), int((stack.fold <= fold).sum())
    state = (
        "The table is now full."
        if filled == len(stack.fold)
        else f"{filled:,} of {len(stack.fold):,} are in."
    )
    return (
        f"Fold {fold + 1} of {FOLDS} stays out while the members train on the other "
        f"{len(stack.fold) - rows:,} rows. What they then say of its {count(rows, 'row')} goes into the "
        f"table. {state}"
    )


def _heaviest(combiner: Combiner, pool: Pool) -> str:
    weights = combiner.member_weights
    leaders = np.flatnonzero(np.isclose(weights, weights.max())).tolist()
    if len(leaders) == len(weights):
        return "the only member" if len(weights) == 1 else "all the members alike"
    if len(leaders) == 1:
        return f"member {leaders[0] + 1}, {pool.members[leaders[0]].name}"
    return f"members {listing((str(t + 1) for t in leaders), most=4)}"


def weights_sentence(stack: Stack) -> str:
    return (
        "A logistic regression learns from the table how far to trust each member. The most weight goes to "
        f"{_heaviest(stack.combiner, stack.pool)}."
    )


def worked_class(combiner: Combiner, support: Floats) -> int:
    """A row's winner, or the second of two classes. support: (members, classes)."""
    scores = combiner.scores(support[:, None])[0]
    possible = np.flatnonzero(np.isfinite(scores))
    return int(possible[-1] if len(possible) <= 2 else scores.argmax())


def member_term(weights: Floats, probabilities: Floats) -> str:
    """What a member adds to one class's score, as Σ w × p. Both are (classes,)."""
    total = rounded(float(weights @ probabilities), 3)
    written = fixed(total, 3)  # with its last zero, as in the score
    if len(weights) > _MOST_PRODUCTS:
        return written
    for places in range(3, 9):  # until the printed factors give the printed total
        w, p = (np.vectorize(rounded)(each, places) for each in (weights, probabilities))
        if rounded(float(w @ p), 3) == total:
            break
    products = (f"{decimal(w[j], places)} × {decimal(p[j], places)}" for j in range(len(w)))
    return f"{' + '.join(products).replace('+ −', '− ')} = {written}"


def stacked_working(combiner: Combiner, support: Floats, classes: tuple[str, ...]) -> list[Worked]:
    """One row's score and probability, for its `worked_class`. support: (members, classes)."""
    scores, probabilities = combiner.scores(support[:, None])[0], combiner.predict(support[:, None])[0]
    possible, k = np.flatnonzero(np.isfinite(scores)), worked_class(combiner, support)
    terms = np.append(combiner.intercepts[k], (combiner.weights[k] * support).sum(axis=1))
    exponents = [scores[k], *scores[possible]]
    places = term_places(lambda own, *every: float(np.exp(own - np.logaddexp.reduce(every))), exponents)
    odds = [e_to(number(score, places)) for score in scores[possible]]
    share = fraction(e_to(number(scores[k], places)), join(" + ", odds, _MOST_TERMS))
    label = name(classes[k])
    return [
        worked(formula("score({})", label), "b + Σ w p", _by_member(terms), value=scores[k]),
        worked(formula("p({})", label), share, value=probabilities[k]),
    ]


def gathered_members(members: int) -> range:
    """Those whose terms a score prints as one."""
    return range(_MOST_TERMS - 2, members - 1) if members > 2 * _MOST_TERMS else range(0)


def _by_member(terms: Floats) -> Math:
    """terms: the intercept, and then what each member adds."""
    links, gathered = list(map(member_link, range(len(terms) - 1))), gathered_members(len(terms) - 1)
    if gathered:
        links[gathered.start : gathered.stop] = [GATHERED]
    return signed_sum(terms, len(links) + 1, [INTERCEPT, *links])


def rivals_sentence(accuracy: float, rules: Floats, rows: str) -> str:
    """rules: (rules,), the fixed rules' accuracies. `rows` says how many they are, and of what kind."""
    low, high = percent(rules.min()), percent(rules.max())
    fixed = f"all score {high}" if low == high else f"score from {low} to {high}"
    return f"On the {rows}, stacking scores {percent(accuracy)}, and the {len(RULES)} fixed rules {fixed}."


def leak_sentence(study: StackingStudy, rows: str) -> str:
    leaky, honest = percent(study.leaky_score), percent(study.score)
    return (
        "Without folds, the regression sees members on rows that they trained on, and gives the most weight "
        f"to {_heaviest(study.leaky, study.stack.pool)}. On the {rows} it scores {leaky}, "
        f"{'as it does' if leaky == honest else f'against {honest}'} with folds."
    )
