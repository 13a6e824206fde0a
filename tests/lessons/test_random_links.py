"""Every page under seeded random links and settings. The `lesson` fixture fails on any exception."""

import random
import re
from pathlib import Path

import pytest

from ui import lesson as frame
from ui.course import TITLES
from ui.fields import Choice, Flag, Limit, Number, Several, Whole
from ui.source import GENERATED, REAL, TEXTBOOK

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


@pytest.fixture
def fields_of(lesson, monkeypatch):
    def find(page):
        screens, made = [], frame.Screen
        with monkeypatch.context() as patch:
            patch.setattr(frame, "Screen", lambda *given: screens.append(made(*given)) or screens[-1])
            lesson(page)
        return list(screens[-1].fields.values())

    return find


def random_value(field, rng):
    if field.name == "data":
        return rng.choice([*TEXTBOOK, *REAL, *GENERATED, "own"])
    if rng.random() < 0.2:
        return rng.choice(JUNK)
    if isinstance(field, Choice | Several):
        return rng.choice(list(field.options) or [*WORDS, "1", "2"])
    if isinstance(field, Whole | Limit):
        return rng.randint(field.low, min(field.high, field.low + 12))
    if isinstance(field, Number):
        return rng.choice([field.low, min(field.high, 1), min(field.high, 1) * rng.random()])
    return rng.randint(0, 1) if isinstance(field, Flag) else rng.choice(JUNK)


@pytest.mark.parametrize("name", TITLES)
def test_no_exception_reaches_the_screen(lesson, fields_of, name):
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
            if buttons := [button for button in page.app.button if not button.disabled]:
                rng.choice(buttons).click()
                page.run()
        assert page.markup


@pytest.mark.parametrize("name", TITLES)
def test_every_url_parameter_is_documented(fields_of, name):
    pages = [DOCS / "links.md", *DOCS.glob(f"lessons/{name}.md")]
    documented = set(re.findall(r"`([\w-]+)`", "".join(page.read_text() for page in pages)))
    assert {field.name for field in fields_of(name)} <= documented
