"""Links go on showing what they showed in the release that `released_links.json` was recorded from.

Where it said something untrue, `corrections/LESSON.json` gives, by link, the fault and what is right:
"sentence" for the new sentence, and "without" for the lines of working or the numbers that were wrong.
"""

import json
import re
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

EXPECTED = Path(__file__).parents[1] / "expected"
RELEASED = json.loads((EXPECTED / "released_links.json").read_text(encoding="utf-8"))
CORRECTIONS = {
    link: correction
    for file in (EXPECTED / "corrections").glob("*.json")
    for link, correction in json.loads(file.read_text(encoding="utf-8")).items()
}


@pytest.mark.parametrize("released", RELEASED, ids=[each["link"][:90] for each in RELEASED])
def test_a_released_link_shows_the_same(lesson, released):
    name, _, query = released["link"].partition("?")
    page, correction = lesson(name, **dict(parse_qsl(query))), CORRECTIONS.get(released["link"], {})
    assert not page.errors + page.warnings
    assert page.sentence.split() == correction.get("sentence", released["sentence"]).split()
    typed = " ".join(re.findall(r'<input[^>]* value="([^"]*)"', page.markup))
    shown = {*page.working, *re.findall(r"\d+(?:[.,]\d+)*(?:e-?\d+)?", f"{page.text} {typed}")}
    numbers = (re.sub(r"^[−+-]|%$", "", number) for number in released["numbers"])
    assert {*released["working"], *numbers} - shown == set(correction.get("without", []))


def test_every_correction_names_its_fault():
    assert CORRECTIONS.keys() <= {each["link"] for each in RELEASED}
    assert all(correction["fault"] for correction in CORRECTIONS.values())
