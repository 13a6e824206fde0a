"""Every key against a solution worked from what the problem shows, with nothing of the product's arithmetic.

A solver gives, for each part in order, the answer and then (slip, value) for the mistakes that it recomputes.
"""

import math
import re
import statistics
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest
from scipy import stats

from core.practice.marking import mark
from core.practice.problem import Decision
from core.practice.slips import Slip
from core.practice.topics import TOPICS, problems

SEEDS = range(200)


def cells(problem):
    return [[Fraction(cell) for cell in row[1:]] for row in problem.table.rows]


def entropy(counts, log=math.log2):
    return -sum(n / sum(counts) * log(n / sum(counts)) for n in counts)


def in_bits(value):
    """`value` is a function of the logarithm."""
    return [value(math.log2), (Slip.NATURAL_LOG, value(math.log)), (Slip.COMMON_LOG, value(math.log10))]


def scores(impurity, node, left, right, size=sum):
    remaining = (size(left) * impurity(left) + size(right) * impurity(right)) / size(node)
    unweighted, before = (impurity(left) + impurity(right)) / 2, impurity(node)
    return [
        [remaining, (Slip.NOT_WEIGHTED, unweighted), (Slip.NOT_WEIGHTED, 2 * unweighted)],
        [
            before - remaining,
            (Slip.NOT_WEIGHTED, before - unweighted),
            (Slip.IMPURITY_FOR_GAIN, remaining),
            (Slip.IMPURITY_FOR_GAIN, before),
            (Slip.SIGN, remaining - before),
        ],
    ]


def nodes(problem):
    left, right = cells(problem)
    return [a + b for a, b in zip(left, right, strict=True)], left, right


def solve_entropy(problem):
    (counts,) = cells(problem)
    shares = [[n / sum(counts), (Slip.OTHER_CLASS, 1 - n / sum(counts))] for n in counts]
    return [*shares, [*in_bits(lambda log: entropy(counts, log)), (Slip.SIGN, -entropy(counts))]]


def solve_gain(problem):
    three = nodes(problem)
    remaining, gain = scores(entropy, *three)
    in_nats = scores(lambda counts: entropy(counts, math.log), *three)
    return [
        *(in_bits(lambda log, counts=counts: entropy(counts, log)) for counts in three),
        [*remaining, (Slip.NATURAL_LOG, in_nats[0][0])],
        [*gain, (Slip.NATURAL_LOG, in_nats[1][0])],
    ]


def solve_gain_ratio(problem):
    parts, sizes = solve_gain(problem), [sum(row) for row in cells(problem)]
    before, gain = parts[0][0], parts[-1][0]
    return [
        *parts,
        [*in_bits(lambda log: entropy(sizes, log)), (Slip.CLASSES_FOR_BRANCHES, before)],
        [
            gain / entropy(sizes),
            (Slip.UPSIDE_DOWN, entropy(sizes) / gain),
            (Slip.CLASSES_FOR_BRANCHES, gain / before),
        ],
    ]


def solve_gini(problem):
    def gini(counts):
        return sum(n / sum(counts) * (1 - n / sum(counts)) for n in counts)

    three = nodes(problem)
    ginis = [
        [gini(c), (Slip.NOT_SUBTRACTED, 1 - gini(c)), (Slip.ENTROPY_FOR_GINI, entropy(c))] for c in three
    ]
    return [*ginis, *scores(gini, *three)]


def solve_variance(problem):
    left, right = ([Fraction(y) for y in row[1].split(",")] for row in problem.table.rows)
    three = left + right, left, right
    right_way, sample = (scores(f, *three, size=len) for f in (statistics.pvariance, statistics.variance))
    return [
        [statistics.mean(left + right)],
        *(
            [
                statistics.pvariance(y),
                (Slip.N_MINUS_ONE, statistics.variance(y)),
                (Slip.DEVIATION, statistics.pstdev(y)),
            ]
            for y in three
        ),
        *([*part, (Slip.N_MINUS_ONE, wrong[0])] for part, wrong in zip(right_way, sample, strict=True)),
    ]


def solve_chi_square(problem):
    table = [[int(n) for n in row] for row in cells(problem)]
    test = stats.chi2_contingency(table, correction=False)
    critical = float(re.search(rf"([\d.]+) for df = {test.dof}", problem.statement)[1])
    assert stats.chi2.sf(critical, test.dof) == pytest.approx(0.05, abs=1e-4)
    assert test.expected_freq.min() >= 5
    squares = (test.expected_freq - table) ** 2
    return [
        *([e, (Slip.EVEN_CLASSES, row.mean())] for row in test.expected_freq for e in row),
        [test.statistic, (Slip.OVER_OBSERVED, (squares / table).sum()), (Slip.NOT_DIVIDED, squares.sum())],
        [test.dof, (Slip.CELLS_FOR_FREEDOM, squares.size - 1)],
        ["split" if test.statistic > critical else "stop"],
    ]


def solve_pruning(problem):
    tree = problem.tree
    rows = [dict(zip(problem.table.header, row, strict=True)) for row in problem.table.rows]

    def test_at(node):
        return tree.features[tree.feature[node]] if tree.children(node) else None

    def says(row, cut, node=0):
        if (column := test_at(node)) and column.name != cut:
            return says(row, cut, tree.children(node)[column.categories.index(row[column.name])])
        return only_best(dict(zip("AB", tree.counts[node].round(), strict=True)))

    def training_errors(cut, node=0):
        if (column := test_at(node)) and column.name != cut:
            return sum(training_errors(cut, child) for child in tree.children(node))
        return round(min(tree.counts[node]))

    cuts = ["none", *(re.search(r"cut (\w+)", part.label.text)[1] for part in problem.parts[1:-1])]
    assert sorted(cuts[1:]) == sorted(problem.table.header[1:-1])
    wrong = {cut: sum(says(row, cut) != row["class"] for row in rows) for cut in cuts}
    return [
        *(
            [n, (Slip.TRAINING_ROWS, training_errors(cut)), (Slip.RIGHT_FOR_WRONG, len(rows) - n)]
            for cut, n in wrong.items()
        ),
        [only_best({cut: -n for cut, n in wrong.items()})],
    ]


def solve_adaboost(problem):
    truth, *stumps = (row[1:] for row in problem.table.rows)
    first, second = ([said != label for said, label in zip(stump, truth, strict=True)] for stump in stumps)

    def alpha(error):
        odds = (1 - error) / error
        slips = [(Slip.NO_HALF, math.log(odds)), (Slip.UPSIDE_DOWN, math.log(1 / odds) / 2)]
        return [
            math.log(odds) / 2,
            *slips,
            (Slip.COMMON_LOG, math.log10(odds) / 2),
            (Slip.BINARY_LOG, math.log2(odds) / 2),
        ]

    # After a round the wrong rows hold half of the weight, and Z is 2√(ε(1 − ε)).
    error = Fraction(sum(first), len(truth))
    z = 2 * math.sqrt(error * (1 - error))
    weight = {True: Fraction(1, 2 * first.count(True)), False: Fraction(1, 2 * first.count(False))}
    next_error = sum(weight[was_wrong] for was_wrong, wrong in zip(first, second, strict=True) if wrong)
    return [
        [error, (Slip.COUNT_FOR_WEIGHT, sum(first))],
        alpha(error),
        [z],
        *([w, (Slip.NOT_NORMALISED, w * z)] for w in weight.values()),
        [
            next_error,
            (Slip.OLD_WEIGHTS, Fraction(sum(second), len(truth))),
            (Slip.NOT_NORMALISED, next_error * z),
        ],
        alpha(next_error),
    ]


def solve_out_of_bag(problem):
    (_, _, *truth), *stumps = problem.table.rows
    rows = range(len(truth))
    bags = [{int(number) - 1 for number in stump[1].split(",")} for stump in stumps]

    def is_wrong(row, voters):
        return only_best(Counter(stump[2 + row] for stump in voters)) != truth[row]

    voters = [[stump for stump, bag in zip(stumps, bags, strict=True) if row not in bag] for row in rows]
    verdicts = [is_wrong(row, voters[row]) for row in rows if voters[row]]
    wrong, wrong_by_all = sum(verdicts), sum(is_wrong(row, stumps) for row in rows)
    return [
        [len(rows) - len(bags[0]), (Slip.IN_BAG, len(bags[0]))],
        [len(verdicts)],
        [wrong, (Slip.EVERY_MEMBER_VOTES, wrong_by_all), (Slip.RIGHT_FOR_WRONG, len(verdicts) - wrong)],
        [
            Fraction(wrong, len(verdicts)),
            (Slip.OVER_ALL_ROWS, Fraction(wrong, len(rows))),
            (Slip.EVERY_MEMBER_VOTES, Fraction(wrong_by_all, len(rows))),
        ],
    ]


def solve_gradient_boosting(problem):
    (y,) = cells(problem)
    rate, threshold = map(Fraction, re.findall(r"\d\.\d", problem.statement))
    start, sides = statistics.mean(y), (y[: int(threshold)], y[int(threshold) :])
    leaves = [statistics.mean(side) - start for side in sides]
    residual = y[0] - start - rate * leaves[0]
    return [
        [start, (Slip.NOT_DIVIDED, sum(y))],
        *([leaf, (Slip.TARGET_FOR_RESIDUAL, leaf + start), (Slip.SIGN, -leaf)] for leaf in leaves),
        *(
            [start + rate * leaf, (Slip.RATE_LEFT_OUT, start + leaf), (Slip.START_LEFT_OUT, rate * leaf)]
            for leaf in leaves
        ),
        [residual, (Slip.SIGN, -residual), (Slip.OLD_PREDICTION, y[0] - start)],
    ]


def only_best(scored):
    (best,) = [name for name, score in scored.items() if score == max(scored.values())]  # never a tie
    return best


def by_rule(columns, rule, *slips):
    totals = {name: rule(column) for name, column in zip("ABC", columns, strict=True)}
    parts = [[rule(column), *((slip, wrong(column)) for slip, wrong in slips)] for column in columns]
    return [*parts, [only_best(totals)]]


def solve_voting(problem):
    backers = [[Fraction(weight) for _, vote, weight in problem.table.rows if vote == name] for name in "ABC"]
    return by_rule(backers, len, (Slip.WEIGHTS_USED, sum)) + by_rule(
        backers, sum, (Slip.WEIGHTS_IGNORED, len)
    )


def solve_probability_rules(problem):
    assert all(sum(row) == 1 for row in cells(problem))
    columns = list(zip(*cells(problem), strict=True))
    last = {
        "max": (max, (Slip.OTHER_END, min)),
        "min": (min, (Slip.OTHER_END, max)),
        "median": (statistics.median, (Slip.MEAN_FOR_MEDIAN, statistics.mean)),
    }[re.search(r"the (\w+) rule", problem.questions[-1].text)[1]]
    return [
        *by_rule(columns, sum, (Slip.MEAN_FOR_SUM, statistics.mean)),
        *by_rule(columns, math.prod, (Slip.SUM_FOR_PRODUCT, sum)),
        *by_rule(columns, *last),
    ]


def solve_borda(problem):
    assert all(sorted(row) == [1, 2, 3] for row in cells(problem))
    columns = list(zip(*cells(problem), strict=True))

    def points(*by_place):
        return lambda ranks: sum(Fraction(by_place[int(rank) - 1]) for rank in ranks)

    slips = (
        (Slip.RANKS_REVERSED, points(0, 1, 2)),
        (Slip.RANKS_ADDED, sum),
        (Slip.POINTS_FROM_ONE, points(3, 2, 1)),
    )
    reciprocal_slips = (Slip.RANKS_REVERSED, points(1, 1.5, 3)), (Slip.NO_NUMERATOR, points(1, "1/2", "1/3"))
    return by_rule(columns, points(2, 1, 0), *slips) + by_rule(columns, points(3, 1.5, 1), *reciprocal_slips)


def solve_whole_tree(problem):
    names, rows = problem.table.header[1:-1], [row[1:] for row in problem.table.rows]

    def impurity(rows, log=math.log2):
        return entropy(Counter(row[-1] for row in rows).values(), log)

    def children(rows, f):
        return [[row for row in rows if row[f] == value] for value in {row[f] for row in rows}]

    def node(rows):
        left = [sum(len(c) / len(rows) * impurity(c) for c in children(rows, f)) for f in range(3)]
        gains = [[impurity(rows) - each] for each in left]
        for gain, each in zip(gains, left, strict=True):
            gain += [(Slip.IMPURITY_FOR_GAIN, each)] * (abs(gain[0] - each) > 0.06)
        best = left.index(min(left))
        return best, [[impurity(rows), (Slip.NATURAL_LOG, impurity(rows, math.log))], *gains, [names[best]]]

    root, at_root = node(rows)
    (mixed,) = (child for child in children(rows, root) if impurity(child))
    second, at_mixed = node(mixed)
    query = re.findall(r"= (\w+)", problem.questions[-1].text)
    tested = (root, second) if query[root] == mixed[0][root] else (root,)
    (label,) = {row[-1] for row in rows if all(row[f] == query[f] for f in tested)}
    return [*at_root, *at_mixed, [label]]


def solve_cross_validation(problem):
    names, table = [row[0] for row in problem.table.rows], cells(problem)
    totals = [sum(row[1:]) for row in table]
    least = totals.index(min(totals))
    losses = [1] * int(totals[least]) + [0] * (100 - int(totals[least]))
    spread = statistics.pstdev(losses) / 10
    bar = statistics.mean(losses) + spread
    kept = min((i for i in range(4) if totals[i] / 100 <= bar), key=lambda i: table[i][0])
    return [
        *([total / 100, (Slip.NOT_DIVIDED, total), (Slip.FOLDS_FOR_ROWS, total / 5)] for total in totals),
        [names[least]],
        [spread, (Slip.NO_ROOT, spread**2), (Slip.FOLDS_FOR_ROWS, spread * math.sqrt(20))],
        [bar],
        [names[kept], *[(Slip.LEAST_FOR_ONE_SE, names[least])] * (kept != least)],
    ]


def solve_measures(problem):
    rows = [
        (yes / (no + yes), is_yes) for no, yes in cells(problem) for is_yes in [0] * int(no) + [1] * int(yes)
    ]
    kinds = Counter((score >= 0.5, is_yes) for score, is_yes in rows)
    tp, fp, fn, tn = kinds[1, 1], kinds[1, 0], kinds[0, 1], kinds[0, 0]
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    gaps = [one - other for one, is_yes in rows if is_yes for other, is_too in rows if not is_too]
    wins, ties = sum(gap > 0 for gap in gaps), gaps.count(0)
    return [
        [tp],
        [fp, (Slip.MISTAKES_SWAPPED, fn)],
        [fn, (Slip.MISTAKES_SWAPPED, fp)],
        [
            precision,
            (Slip.PRECISION_RECALL_SWAPPED, recall),
            (Slip.ACCURACY_FOR_PRECISION, (tp + tn) / len(rows)),
        ],
        [recall, (Slip.PRECISION_RECALL_SWAPPED, precision)],
        [statistics.harmonic_mean([precision, recall]), (Slip.MEAN_FOR_F1, (precision + recall) / 2)],
        *(
            [
                (wins + ties / 2) / whole,
                (Slip.TIES_WON, (wins + ties) / whole),
                (Slip.TIES_LOST, wins / whole),
            ]
            for whole in (1, len(gaps))
        ),
    ]


SOLVERS = {
    "measures": solve_measures,
    "whole-tree": solve_whole_tree,
    "cross-validation": solve_cross_validation,
    "entropy": solve_entropy,
    "information-gain": solve_gain,
    "gain-ratio": solve_gain_ratio,
    "gini": solve_gini,
    "variance": solve_variance,
    "chi-square": solve_chi_square,
    "pruning": solve_pruning,
    "adaboost": solve_adaboost,
    "out-of-bag": solve_out_of_bag,
    "gradient-boosting": solve_gradient_boosting,
    "voting": solve_voting,
    "probability-rules": solve_probability_rules,
    "borda": solve_borda,
}


@pytest.fixture(scope="module", params=TOPICS)
def topic(request):
    """A topic's tests run together, so that one process draws its problems."""
    return request.param


@cache
def solved(topic):
    return [(p, SOLVERS[topic](p)) for seed in SEEDS for p in problems(topic, seed, 1)]


def typed(value, places):
    return value if isinstance(value, str) else f"{float(value):.{places}f}"


def alone(problem, part, text):
    return mark(problem, [text if other is part else "" for other in problem.parts])[part]


def roundings(part):
    """Counts, and sums and products of tenths, have nothing to round."""
    return (3,) if isinstance(part, Decision) or part.derivation is None else (2, 3, 6)


def test_the_key_agrees_with_an_independent_solution_and_is_marked_right(topic):
    for problem, solution in solved(topic):
        answers = [answer if isinstance(answer, str) else float(answer) for answer, *_ in solution]
        assert [part.answer for part in problem.parts] == pytest.approx(answers, abs=1e-12)
        marks = mark(problem, [typed(answer, 3) for answer in answers])
        assert {each.outcome for each in marks.values()} == {"right"}
        for part, answer in zip(problem.parts, answers, strict=True):
            for places in roundings(part):
                assert alone(problem, part, typed(answer, places)).outcome == "right"


def test_a_recomputed_slip_is_named(topic):
    for problem, solution in solved(topic):
        for part, (_, *slips) in zip(problem.parts, solution, strict=True):
            for slip, value in slips:
                for places in roundings(part):
                    assert alone(problem, part, typed(value, places)).message is slip, (
                        problem.table,
                        part.label,
                    )


def test_none_of_the_problems_own_slips_is_marked_right(topic):
    for problem, _ in solved(topic):
        for part in problem.parts:
            for _, value in part.slips:
                assert alone(problem, part, typed(value, roundings(part)[0])).outcome == "slip"


def test_seeds_give_different_numbers_and_no_decision_can_be_guessed(topic):
    drawn = [problem for problem, _ in solved(topic)]
    assert len({problem.table for problem in drawn}) > 0.7 * len(SEEDS)
    decisions = [part for problem in drawn for part in problem.parts if isinstance(part, Decision)]
    for option in {option for part in decisions for option in part.options}:
        assert 0.1 < statistics.mean(part.answer == option for part in decisions) < 0.7


def test_every_slip_occurs():
    unseen = set(Slip)
    for seed in SEEDS:
        parts = [part for topic in TOPICS for part in problems(topic, seed, 1)[0].parts]
        unseen -= {slip for part in parts for slip, _ in part.slips}
        if not unseen:
            break
    assert not unseen
