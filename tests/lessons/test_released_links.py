"""A released link goes on showing its numbers, which `released_links.json` lists. Its wording may change."""

import json
import re
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

RELEASED = json.loads(
    (Path(__file__).parents[1] / "expected/released_links.json").read_text(encoding="utf-8")
)


@pytest.mark.parametrize("link", RELEASED, ids=[link[:90] for link in RELEASED])
def test_a_released_link_shows_the_same_numbers(lesson, link):
    name, _, query = link.partition("?")
    page = lesson(name, **dict(parse_qsl(query)))
    assert not page.errors + page.warnings
    typed = re.findall(r'<input[^>]* value="([^"]*)"', page.markup)
    shown = re.findall(r"\d+(?:[.,]\d+)*(?:e-?\d+)?", " ".join([page.text, *typed, *page.working]))
    assert set(RELEASED[link].split()) - set(shown) == set()
