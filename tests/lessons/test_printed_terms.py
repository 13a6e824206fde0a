"""A learner who types a line's printed terms into a calculator gets its printed result."""

import math
import random
import re
import statistics
from decimal import Decimal
from urllib.parse import parse_qsl

import pytest

from core.practice.problem import Quantity
from core.practice.topics import TOPICS, problems
from lessons.kit.playback import Playback

CLASSES = ("play_tennis", "iris", "penguins", "heart_disease")
NUMBERS = ("hours_played", "auto_mpg")
LINKS = {
    "evaluate?view=measures": ("rare", "auto_mpg", "hill"),
    "evaluate?view=balance": ("glass",),
    "impurity?counts=9,5&left=3,4&measure=gain-ratio": ("",),
    "impurity?counts=13,6,4&left=3,4,1&measure=gini": ("",),
    "grow?algorithm=c45": CLASSES,
    "grow?algorithm=cart": CLASSES + NUMBERS,
    "grow?view=use&row=4&algorithm=c45": ("penguins",),
    "prune?view=cross-validation": ("iris", "hours_played"),
    "stop?view=chi-square": CLASSES,
    "stop?view=leaves": CLASSES + NUMBERS,
    "prune?method=reduced-error": CLASSES + NUMBERS,
    "prune?method=cost-complexity": CLASSES + NUMBERS,
    "prune?method=error-based": CLASSES,
    "rules?view=rules": CLASSES,
    "rules?view=costs": CLASSES,
    "bagging?members=5": CLASSES,
    "bagging?view=out-of-bag&members=5": CLASSES + NUMBERS,
    "bagging?view=forest&members=5": NUMBERS,
    "bagging?view=importance&members=5": CLASSES + NUMBERS,
    "bagging?view=bias&members=2": ("sine", "hours_played"),
    "boosting?members=8": CLASSES,
    "boosting?view=sum&members=8": CLASSES,
    "gradient?members=8": CLASSES + NUMBERS,
    "gradient?members=24&learning-rate=1&depth=4": (
        "play_tennis",
        "iris",
        "lihang_boosting_tree",
    ),  # saturated
    "gradient?view=sum&members=8": CLASSES + NUMBERS,
    "gradient?view=xgboost&round=2": CLASSES + NUMBERS,
    "choose?members=5": ("penguins", "heart_disease"),
    "combine?members=5": ("",),
    "combine?view=condorcet": ("",),
    "combine?view=stack&members=3": ("penguins", "heart_disease"),
}
STEPS = 8
FUNCTIONS = {"ln": math.log, "lg": math.log2, "sqrt": math.sqrt, "max": max, "min": min, "e": math.e}
FUNCTIONS |= {"C": math.comb, "factorial": math.factorial}
FUNCTIONS |= {"count": lambda *each: len(each), "median": lambda *each: statistics.median(each)}
NUMBER = r"\d+(?:\.\d+)?(?:e[-+]\d+)?"
SPELLINGS = [
    (r" \((from \d+ more|up to round \d+)\)", ""),
    ("−", "-"), ("[×·]", "*"), (r"\^", "**"), ("²", "**2"), ("½", "0.5"),
    ("√", "sqrt"), ("log₂", "lg"), (r"\[", "("), (r"\]", ")"),
    (r"(\d+)!", r"factorial(\1)"), (r"\(rows? ", "("), (" and ", ", "),
    (rf"(ln|lg) ?({NUMBER}(?:/{NUMBER})?|(?:C|factorial)\([\d, ]+\))", r"\1(\2)"),
    (r"(?<=[\d)]) (?=[(a-zC])", "*"), (r"(?<=[\d)])(?=\()", "*"),
]  # fmt: skip


def calculated(side):
    """None if it has letters in it."""
    for sign, python in SPELLINGS:
        side = re.sub(sign, python, side)
    if not re.fullmatch(rf"(?:{NUMBER}|{'|'.join(FUNCTIONS)}|[-+*/(), ])+", side):
        return None
    return eval(side, dict(FUNCTIONS))


def adds_up(line):
    """None if there is nothing to calculate. A half may be rounded either way.

    Where "+ … +" leaves terms out, none of which is negative, the printed ones must not exceed the result.
    """
    *sides, result = line.text.replace("−", "-").split(" = ")
    if not re.fullmatch(f"-?{NUMBER}", result):
        return None
    slack = 0.50001 * 10.0 ** min(Decimal(result).as_tuple().exponent, -line.places)
    verdicts = []
    for side in sides[1:]:
        if (value := calculated(side.replace(" + … + ", " + "))) is None:
            continue
        excess = value - float(result)
        if "…" not in side:
            verdicts.append(abs(excess) <= slack)
        else:  # below a fraction's bar, fewer terms give more; and each printed one is rounded
            is_divisor = re.search(r"/\([^…]*…[^…]*\)$", side) and not side.startswith("(")
            verdicts.append((-excess if is_divisor else excess) <= slack * side.count("+"))
    return all(verdicts) if verdicts else None


def printed_lines(link, data):
    name, _, query = link.partition("?")
    playback = Playback(name, dict(parse_qsl(f"{query}&data={data}")))
    steps, run = range(playback.steps), playback.run
    for step in random.Random(link + data).sample(steps, min(STEPS, len(steps))):
        yield from run.view.frame(run.settings, step, playback.screen).working


def check(lines):
    verdicts = {line.text: adds_up(line) for line in lines}
    assert [text for text, verdict in verdicts.items() if verdict is False] == []
    assert any(verdicts.values())


@pytest.mark.parametrize("link", LINKS)
def test_the_printed_terms_give_the_printed_result(link):
    check(line for data in LINKS[link] for line in printed_lines(link, data))


@pytest.mark.parametrize("topic", TOPICS)
def test_so_do_those_of_a_practice_problems_solution(topic):
    parts = (part for problem in problems(topic, 0, 6) for part in problem.parts)
    check(part.working for part in parts if isinstance(part, Quantity))
