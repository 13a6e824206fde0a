"""The app's exchange with a browser about its records. `tests/lessons/test_records.py` has their formats."""

import json

from lessons.walkthrough import Slide, Walkthrough, save
from tests.lessons.test_records import stored


def offer(page, name, text, edition=0):
    return page.hear({"kept": {name: {"stamp": json.loads(text)["stamp"], "text": text, "edition": edition}}})


def titles(page):
    return [slide.title for slide in page.visit.visitor.walkthrough.slides]


def test_a_kept_table_comes_back(lesson):
    page = offer(lesson("home"), "table", stored("table"))
    assert page.go("grow").params == {"data": "own"}
    assert page.go("data").widget("decimal").value == "comma"


def test_a_link_to_another_browsers_walkthrough_says_so(lesson):
    assert "a walkthrough that this browser lacks" in lesson("grow", tour="mine", stop=2).components


def test_two_tabs_that_change_the_walkthrough_at_once_lose_no_screen(lesson):
    page = lesson("walkthrough")
    page.app.file_uploader[0].upload(
        "a.json", save(Walkthrough("Lecture", (Slide("prune", {}, "Mine", ""),)))
    )
    assert titles(offer(page.run(), "walkthrough", stored("walkthrough"))) == ["CART", "Größe", "Mine"]
    other = offer(lesson("walkthrough"), "walkthrough", page.visit.visitor.draft.text)
    assert titles(other) == titles(page)


def test_a_record_that_cannot_be_opened_gets_a_message(lesson):
    page = offer(lesson("data"), "table", json.dumps(json.loads(stored("table")) | {"version": 9}))
    assert "format 9" in page.app.toast[0].value
