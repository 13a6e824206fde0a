"""Problems on combining members: by their votes, their probabilities and their ranks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.random import Generator

from core.arrays import Floats
from core.ensembles.combiners import RULES, Family, Outputs, combine
from core.ensembles.profiles import Profile, make_profile
from core.explain.combining import output_link, score_working, verdict_sentence, weight_link, winners
from core.notation import decimal, formula
from core.practice.problem import CLASSES, Decision, PrintedTable, Problem, Quantity, Question
from core.practice.slips import Slip

_J = len(CLASSES)


def voting_problem(rng: Generator) -> Problem | None:
    members = rng.integers(5, 8)
    labels, weights = rng.integers(_J, size=members), rng.integers(1, 10, members) / 10
    profile = make_profile(CLASSES, np.eye(_J)[labels], weights)
    plain, weighted = (_scores(key, profile.outputs) for key in ("majority", "weighted-majority"))
    cells = [(CLASSES[j], decimal(w)) for j, w in zip(labels, weights, strict=True)]
    return _problem(
        "Each member of an ensemble votes for one class, and has a weight.",
        _table(("vote", "weight"), cells, lambda t, i: weight_link(t) if i else output_link("label", t, 0)),
        profile,
        _question(
            profile, "majority", "votes", "Majority vote: count the votes for each class.",
            "Count the members that name this class.", {Slip.WEIGHTS_USED: weighted},
        ),
        _question(
            profile, "weighted-majority", "weight", "Weighted majority: total the weights, as they stand.",
            "Add up the weights of the members that name this class.", {Slip.WEIGHTS_IGNORED: plain},
        ),
    )  # fmt: skip


def probability_problem(rng: Generator) -> Problem | None:
    # No probability is zero, so that no class is vetoed.
    tenths = 1 + rng.multinomial(10 - _J, rng.dirichlet(np.ones(_J), size=3))
    profile = make_profile(CLASSES, tenths / 10)
    sums = _scores("sum", profile.outputs)
    means = sums / len(tenths)
    key, which, slips = (
        ("max", "highest", {Slip.OTHER_END: _scores("min", profile.outputs)}),
        ("min", "lowest", {Slip.OTHER_END: _scores("max", profile.outputs)}),
        ("median", "middle", {Slip.MEAN_FOR_MEDIAN: means}),
    )[rng.integers(3)]
    return _problem(
        "Each member of an ensemble gives a probability for each class. Leave the scores unnormalised.",
        _support_table(profile),
        profile,
        _question(
            profile, "sum", "sum", "Score each class by the sum rule.",
            "Add up the class's column.", {Slip.MEAN_FOR_SUM: means},
        ),
        _question(
            profile, "product", "product", "Score each class by the product rule.",
            "Multiply down the class's column, and keep all three decimals.", {Slip.SUM_FOR_PRODUCT: sums},
        ),
        _question(
            profile, key, key, f"Score each class by the {key} rule.",
            f"Take the {which} value in the class's column.", slips,
        ),
    )  # fmt: skip


def borda_problem(rng: Generator) -> Problem | None:
    ranks = np.array([rng.permutation(_J) + 1.0 for _ in range(rng.integers(4, 7))])
    profile = make_profile(CLASSES, ranks, ranked=True)
    backwards = Outputs(_J + 1 - ranks, profile.outputs.weights, ranked=True)
    slips = {
        Slip.RANKS_REVERSED: _scores("borda", backwards),
        Slip.RANKS_ADDED: ranks.sum(axis=0),
        Slip.POINTS_FROM_ONE: _scores("borda", profile.outputs) + len(ranks),
    }
    reciprocal_slips = {
        Slip.RANKS_REVERSED: _scores("borda-reciprocal", backwards),
        Slip.NO_NUMERATOR: _scores("borda-reciprocal", profile.outputs) / _J,
    }
    return _problem(
        f"Each member of an ensemble gives each of J = {_J} classes a rank, R. Rank 1 is the best.",
        _support_table(profile),
        profile,
        _question(
            profile, "borda", "Borda", "Borda count: each rank earns J − R points. Total them.",
            "First place earns 2 points, second 1 and third 0. Add down the class's column.", slips,
        ),
        _question(
            profile, "borda-reciprocal", "reciprocal", "Reciprocal Borda: each rank earns J/R points.",
            "First place earns 3 points, second 1.5 and third 1. Add down the class's column.",
            reciprocal_slips,
        ),
    )  # fmt: skip


def _scores(key: str, outputs: Outputs) -> Floats:
    return combine(RULES[key], outputs).scores


def _problem(
    statement: str, table: PrintedTable, profile: Profile, *questions: Question | None
) -> Problem | None:
    decided = tuple(question for question in questions if question)
    return Problem(statement, table, decided, profile) if len(decided) == len(questions) else None


def _question(
    profile: Profile, key: str, symbol: str, text: str, hint: str, slips: Mapping[Slip, Floats]
) -> Question | None:
    """Each class's score under a rule, then the winner; None on a tie. `slips` has scores: (classes,)."""
    verdict = combine(RULES[key], profile.outputs)
    winner, *tied = winners(profile, verdict)
    if tied:
        return None
    scores = tuple(
        Quantity(
            replace(working, symbol=formula(f"{symbol}({CLASSES[j]})")),
            hint,
            tuple((slip, float(values[j])) for slip, values in slips.items()),
        )
        for j, working in enumerate(score_working(profile, verdict))
    )
    misled = ((slip, CLASSES[values.argmax()]) for slip, values in slips.items())
    decision = Decision(
        formula("Winner"),
        profile.classes,
        winner,
        verdict_sentence(profile, verdict),
        "The class with the highest score wins.",
        tuple((slip, class_) for slip, class_ in misled if class_ != winner),
    )
    return Question(f"{text} Which class wins?", (*scores, decision))


def _support_table(profile: Profile) -> PrintedTable:
    cells = [tuple(map(decimal, row)) for row in profile.outputs.support]
    family: Family = "ranking" if profile.outputs.ranked else "probability"
    return _table(tuple(f"class {name}" for name in CLASSES), cells, partial(output_link, family))


def _table(
    header: tuple[str, ...], cells: Sequence[tuple[str, ...]], link: Callable[[int, int], str]
) -> PrintedTable:
    """`link` takes a member, and a place in its `cells`."""
    rows = tuple((str(t), *row) for t, row in enumerate(cells, start=1))
    return PrintedTable(("member", *header), rows, lambda t, column: link(t, column - 1) if column else "")
