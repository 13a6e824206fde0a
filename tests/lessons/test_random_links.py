"""Every lesson under seeded random links and settings. The `lesson` fixture fails on any exception."""

import html
import random
import re
from pathlib import Path

import pytest

from lessons.contents import LESSONS, lesson_named
from lessons.kit.fields import Flag, Limit, Number, OneOf, Several, Whole
from lessons.kit.screen import EVERYWHERE
from lessons.kit.source import GENERATED, REAL, TEXTBOOK

ROUNDS = 10
JUNK = [
    "", "0", "1", "2", "3", "-1", "last", "none", "1e999", "nan", "9" * 30, "１", "<b>x</b>", "$$",
    "a,b", "1,2", "3,3,3",
    "0.5,0.5", "r", "r.0", "r.1.0,r", "r:1:each", "r:leaf", "r.0:2:1", "r:1:0.5", "1:?", "2:1e308",
]  # fmt: skip
WORDS = [
    "id3",
    "c45",
    "gini",
    "gain-ratio",
    "binary",
    "forest",
    "adaboost",
    "mixed",
    "bottom-up",
    "cost-complexity",
    "error-based",
]
DOCS = Path(__file__).parents[2] / "docs"


def fields_of(name):
    return [*lesson_named(name).fields, *EVERYWHERE]


def random_value(field, rng):
    if field.name == "data":
        return rng.choice([*TEXTBOOK, *REAL, *GENERATED, "own"])
    if rng.random() < 0.2:
        return rng.choice(JUNK)
    if isinstance(field, OneOf | Several):
        return rng.choice(list(field.options) or [*WORDS, "1", "2"])
    if isinstance(field, Whole | Limit):
        return rng.randint(field.low, min(field.high, field.low + 12))
    if isinstance(field, Number):
        return rng.choice([field.low, min(field.high, 1), min(field.high, 1) * rng.random()])
    return rng.randint(0, 1) if isinstance(field, Flag) else rng.choice(JUNK)


@pytest.mark.parametrize("name", LESSONS)
def test_no_exception_reaches_the_screen(lesson, name):
    fields = fields_of(name)
    for seed in range(ROUNDS):
        rng = random.Random(f"{name} {seed}")
        chances = {"data": 0.9, "view": 0.9, "table": 0.03, "controls": 0.05}
        link = {
            field.name: random_value(field, rng)
            for field in fields
            if rng.random() < chances.get(field.name, 0.25)
        }
        print(name, link)
        page = lesson(name, **link)
        for _ in range(2):
            page.go(rng.randrange(page.reply["steps"]))
            if actions := re.findall(r'data-action="([^"]+)"(?: data-value="([^"]*)")?', page.markup):
                action, value = map(html.unescape, rng.choice(actions))
                if action in page.frame.actions:  # or its button is disabled
                    page.act(action, value or rng.choice(JUNK))
        assert page.sentence or page.errors


@pytest.mark.parametrize("name", LESSONS)
def test_every_url_parameter_is_in_a_table_of_the_docs(name):
    pages = [DOCS / "links.md", DOCS / "settings.md", *DOCS.glob(f"lessons/{name}.md")]
    rows = re.findall(r"^\|.*", "".join(page.read_text(encoding="utf-8") for page in pages), re.MULTILINE)
    documented = set(re.findall(r"`([\w-]+)`", "".join(rows)))
    assert {field.name for field in fields_of(name)} <= documented
