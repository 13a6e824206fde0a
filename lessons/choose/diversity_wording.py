"""The working of the pairwise measures of diversity."""

import math

from core.ensembles.diversity import MEASURES, Pairs
from core.notation import Math, Worked, count, formula, fraction, name, root, traced, worked


def pair_working(pairs: Pairs, first: int, second: int) -> dict[str, Worked]:
    """A line for each of MEASURES that is defined for this pair, in the letters of `Pairs`."""
    letters = _spellings(*map(formula, "abcd"))
    counts = {letter: float(getattr(pairs, letter)[first, second]) for letter in "abcd"}
    numbers = _spellings(*(traced(rows, letter) for letter, rows in counts.items()))
    values = {key: measure.of(pairs)[first, second] for key, measure in MEASURES.items()}
    return {
        key: worked(name(MEASURES[key].title), letters[key], numbers[key], value=value)
        for key, value in values.items()
        if not math.isnan(value)
    }


def _spellings(a: Math | float, b: Math | float, c: Math | float, d: Math | float) -> dict[str, Math]:
    rows = formula("{} + {} + {} + {}", a, b, c, d)
    cross = formula("{} × {} − {} × {}", a, d, b, c)
    margins = formula("({} + {})({} + {})({} + {})({} + {})", a, b, c, d, a, c, b, d)
    return {
        "disagreement": fraction(formula("{} + {}", b, c), rows),
        "double-fault": fraction(d, rows),
        "q": fraction(cross, formula("{} × {} + {} × {}", a, d, b, c)),
        "correlation": fraction(cross, root(margins)),
    }


def pair_sentence(pairs: Pairs, first: int, second: int, names: tuple[str, ...]) -> str:
    covered, shared = pairs.b[first, second] + pairs.c[first, second], pairs.d[first, second]
    both = f"{names[first]} and {names[second]}"
    if not covered:
        outcome = f"{both} are right on exactly the same rows, so neither can help the other."
    elif not pairs.b[first, second] * pairs.c[first, second]:
        better, worse = (first, second) if pairs.b[first, second] else (second, first)
        outcome = (
            f"{names[better]} covers for {names[worse]} on {count(covered, 'row')}, but never the other way "
            f"round, and both miss {count(shared, 'row')}."
        )
    else:
        outcome = (
            f"{both} cover for each other on {count(covered, 'row')}, and both miss {count(shared, 'row')}."
        )
    if math.isnan(MEASURES["q"].of(pairs)[first, second]):
        return (
            f"{outcome} Q and the correlation are undefined, as one of them is always right or always wrong."
        )
    return outcome
