"""A learner who types a line's printed terms into a calculator gets its printed result."""

import math
import random
import re
from decimal import Decimal
from urllib.parse import parse_qsl

import pytest

from lessons.kit.playback import Playback

CLASSES = ("play_tennis", "iris", "penguins", "heart_disease")
NUMBERS = ("hours_played", "auto_mpg")
LINKS = {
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
    "gradient?view=sum&members=8": CLASSES + NUMBERS,
    "gradient?view=xgboost&round=2": CLASSES + NUMBERS,
    "choose?members=5": ("penguins", "heart_disease"),
    "combine?members=5": ("",),
    "combine?view=stack&members=3": ("penguins", "heart_disease"),
}
STEPS = 8
FUNCTIONS = {"ln": math.log, "lg": math.log2, "sqrt": math.sqrt, "max": max, "min": min, "e": math.e}
NUMBER = r"\d+(?:\.\d+)?(?:e[-+]\d+)?"
SPELLINGS = [
    (r" \(from \d+ more\)", ""), ("−", "-"), ("[×·]", "*"), (r"\^", "**"), ("²", "**2"), ("½", "0.5"),
    ("√", "sqrt"), ("log₂", "lg"), (r"\[", "("), (r"\]", ")"),
    (rf"(ln|lg) ?({NUMBER}(?:/{NUMBER})?)", r"\1(\2)"),
    (r"(?<=[\d)]) (?=[(a-z])", "*"), (r"(?<=[\d)])(?=\()", "*"),
]  # fmt: skip


def calculated(side):
    """None if it has letters in it, or leaves terms out."""
    for sign, python in SPELLINGS:
        side = re.sub(sign, python, side)
    if not re.fullmatch(rf"(?:{NUMBER}|{'|'.join(FUNCTIONS)}|[-+*/(), ])+", side):
        return None
    return eval(side, dict(FUNCTIONS))


def adds_up(line):
    """None if there is nothing to calculate. A half may be rounded either way."""
    *sides, result = line.text.replace("−", "-").split(" = ")
    values = [value for value in map(calculated, sides[1:]) if value is not None]
    if not values or not re.fullmatch(f"-?{NUMBER}", result):
        return None
    last_place = 10.0 ** min(Decimal(result).as_tuple().exponent, -line.places)
    return all(abs(value - float(result)) <= 0.50001 * last_place for value in values)


def printed_lines(link, data):
    name, _, query = link.partition("?")
    playback = Playback(name, dict(parse_qsl(f"{query}&data={data}")))
    steps, run = range(playback.steps), playback.run
    for step in random.Random(link + data).sample(steps, min(STEPS, len(steps))):
        yield from run.view.frame(run.settings, step, playback.screen).working


@pytest.mark.parametrize("link", LINKS)
def test_the_printed_terms_give_the_printed_result(link):
    verdicts = {line.text: adds_up(line) for data in LINKS[link] for line in printed_lines(link, data)}
    assert [text for text, verdict in verdicts.items() if verdict is False] == []
    assert any(verdicts.values())
