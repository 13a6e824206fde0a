"""The records that a browser keeps. Those in `kept/` are of version 1, and must always open."""

import json
from pathlib import Path

import numpy as np
import pytest

from core.data import catalog
from lessons.kit.own_table import OwnTable
from lessons.walkthrough import Slide, Walkthrough, save
from ui import kept

RECORDS = {
    name: (Path(__file__).parent / "kept" / f"{name}-1.json").read_text() for name in ("table", "walkthrough")
}


def offer(page, name, text, edition=0):
    return page.hear({"kept": {name: {"stamp": json.loads(text)["stamp"], "text": text, "edition": edition}}})


def titles(page):
    return [slide.title for slide in page.visit.walkthroughs[-1].slides]


def open_file(page, *slides):
    page.app.file_uploader[0].upload("lecture.json", save(Walkthrough("Lecture", slides)))
    return page.run()


def test_a_kept_table_comes_back_with_its_choices_and_its_second_file(lesson):
    page = offer(lesson("home"), "table", RECORDS["table"])
    table = page.app.session_state["own-table"]
    assert (table.data.name, table.data.feature_names) == ("größe.csv", ("größe",))
    assert (table.data.X.tolist(), table.validation.X.tolist()) == ([[1.25], [2.5], [7.125]], [[4.5]])
    assert page.visit.kept["table"].edition == 0  # so nothing is written back
    assert page.go("data").widget("decimal").value == "comma"
    again = offer(lesson("data"), "table", page.choose("target", "sky").visit.kept["table"].text)
    assert again.sentence == page.sentence and "predict sky" in page.sentence


def test_a_kept_walkthrough_comes_back(lesson):
    page = offer(lesson("walkthrough"), "walkthrough", RECORDS["walkthrough"])
    assert titles(page) == ["CART", "Größe"]
    np.testing.assert_equal(page.visit.walkthroughs[-1].slides[1].table.data.X[:, 0], [1.5, 2.5, 4, np.nan])


def test_a_link_to_another_browsers_walkthrough_says_so(lesson):
    assert "a walkthrough that this browser lacks" in lesson("grow", tour="mine", stop=2).components


def test_two_tabs_that_change_the_walkthrough_at_once_lose_no_screen(lesson):
    page = open_file(lesson("walkthrough"), Slide("prune", {}, "Mine", ""))
    assert titles(offer(page, "walkthrough", RECORDS["walkthrough"])) == ["CART", "Größe", "Mine"]
    other = offer(lesson("walkthrough"), "walkthrough", page.visit.kept["walkthrough"].text)
    assert titles(other) == titles(page)


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("table", {"version": 2}, "format 2"),
        ("table", {"files": []}, "damaged"),
        ("table", {"files": [{"name": "t", "is_ours": False, "content": "eJw"}]}, "damaged"),
        ("table", {"choices": {"separator": "ab"}}, "damaged"),
        ("table", {"choices": {"features": 3}}, "damaged"),
        ("walkthrough", {"version": 2}, "format 2"),
        ("walkthrough", {"file": None}, "damaged"),
    ],
)
def test_a_record_that_cannot_be_opened_gets_its_cause_and_is_left_alone(lesson, name, change, cause):
    page = offer(lesson("data"), name, json.dumps(json.loads(RECORDS[name]) | change))
    assert cause in page.app.toast[0].value
    assert page.visit.kept[name].edition == 0


def test_a_table_that_is_too_large_says_so_before_and_after_a_reload(lesson, monkeypatch):
    monkeypatch.setattr(kept, "MEGABYTES", 0.0002)
    page = lesson("data", source="edit").press("Use this copy")
    assert "too large for your browser to keep" in page.text
    after = offer(lesson("data"), "table", page.visit.kept["table"].text)
    assert "play_tennis (copy) was too large" in after.warnings[0]


def test_a_walkthrough_whose_tables_are_too_large_keeps_its_screens(lesson, monkeypatch):
    monkeypatch.setattr(kept, "MEGABYTES", 0.001)
    slide = Slide("grow", {"data": "own"}, "Glass", "", OwnTable(catalog.load("glass")))
    page = open_file(lesson("walkthrough"), slide)
    assert "Only its screens are kept" in page.warnings[0]
    assert titles(offer(lesson("walkthrough"), "walkthrough", page.visit.kept["walkthrough"].text)) == [
        "Glass"
    ]
