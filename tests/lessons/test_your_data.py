"""Your data through `Playback` alone, as a host with no widgets plays it."""

import base64
import html
import json
import re
from pathlib import Path

import pytest

from core import limits
from lessons.kit.playback import Playback
from lessons.kit.screen import Visitor
from lessons.kit.visit import Visit

TENNIS = b"day;sky;wind;play\n1;sun;2,5;no\n2;rain;?;yes\n3;sun;7;yes\n4;fog;1,5;no\n5;rain;3;yes\n"


def send(page, content, name="games.csv", box="file"):
    return page.act(box, f"{name}\n{base64.b64encode(content).decode()}")


def back_to(page, name):
    return page.act(re.search(rf'data-action="(back:\w+)">Back to {name}<', page.markup)[1])


def reloaded(page):
    visitor = Visitor()
    assert visitor.restore("table", page.screen.visitor.loading.text) is None
    return visitor


@pytest.fixture
def page(lesson):
    return send(lesson("data"), TENNIS)


def table(page):
    return page.screen.visitor.table


def test_the_preview_shows_what_was_understood(page):
    assert page.sentence == "games.csv has 5 rows. Lessons will predict play (2 classes) from 2 features."
    for part in (
        "'day' is left out: it counts the rows. Put it back with the “Features” setting.",
        "no 2 40%",
        "role left out feature feature target",
        "type categories: 3 numbers categories: 2",
        "missing 0 1 0",
        "1 1 sun 2.5 no",
    ):
        assert part in page.text
    assert page.params == {}


def test_a_players_request_brings_a_workbook_and_the_next_lesson_uses_it():
    visit = Visit()
    playback = Playback("data", {}, visit.visitor)
    content = base64.b64encode((Path(__file__).parents[1] / "data/files/book.ods").read_bytes()).decode()
    before = json.loads(playback.reply())["run"]
    actions = [{"number": 1, "name": "file", "value": f"book.ods\n{content}"}]
    playback.take({"player": "p", "actions": actions, "wanted": []})
    assert json.loads(playback.reply())["run"] != before and "book.ods has" in playback.frame().sentence
    grow = Playback("grow", {}, visit.visitor)
    visit.arrive("grow", grow.screen, {}, {})
    assert grow.run.settings.source.table is visit.visitor.table


def test_roles_and_types_can_be_changed(page):
    assert table(page.choose("features", "sky,day")).data.feature_names == ("sky", "day")
    assert table(page.choose("categorical", "day")).data.features[1].categories == tuple("12345")
    assert table(page.choose("numeric", "day")).data.features[1].is_numeric
    assert table(page.choose("target", "wind")).data.y.tolist() == [2.5, 7, 1.5, 3]
    assert table(page.choose("regression", "Classification")).data.classes == ("1.5", "2.5", "3", "7")
    assert reloaded(page).table.token == table(page).token


def test_a_column_with_a_comma_in_its_name_can_be_picked(lesson):
    page = lesson("data").act("paste", "size, cm\tsky\ty\n1\tsun\ta\n5\train\tb\n")
    key = next(iter(page.controls["features"].field.options))
    page.playback.act("set:features", key)
    assert table(page).data.feature_names == ("sky",)


def test_a_setting_that_a_message_names_is_in_sight(lesson):
    page = send(lesson("data"), b"x;y\n950;a\n2.500;b\n")
    assert "“Decimal mark” setting" in page.text
    assert "decimal" in [line[0].field.name for line in page.screen.form.lines]
    assert table(page.choose("decimal", "comma")).data.X.tolist() == [[950], [2500]]


def test_pasted_text_that_is_refused_stays_in_its_box(lesson):
    page = lesson("data").act("paste", "a,b\n1,<x>\n2,y,z\n3,x")
    assert "has 3 fields" in page.text and "1,&lt;x&gt;\n2,y,z\n3,x</textarea>" in page.markup


def test_a_test_file_with_the_first_ones_name_is_told_from_it(page):
    assert "games.csv (test) has 5 to test on" in send(page, TENNIS, box="test").sentence


def test_a_bad_file_leaves_the_table_that_was_there(page):
    before = table(page)
    send(page, b"a,b\n1,x\n2,y,z\n3,x\n", "ragged.csv")
    assert "Line 3 of ragged.csv has 3 fields" in page.text and table(page) is before
    assert back_to(page, "games.csv").sentence.startswith("games.csv has 5 rows")


@pytest.mark.parametrize(
    ("sent", "message"),
    [("a.csv\n%%", "did not arrive whole"), ("a.csv\n" + "AAAA" * 40, "larger than the limit")],
)
def test_a_file_that_cannot_be_taken(page, monkeypatch, sent, message):
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    assert message in page.act("file", sent).warnings[0] and page.sentence.startswith("games.csv")


def test_a_replaced_table_comes_back_after_a_reload(page, lesson):
    token = table(page.choose("target", "sky")).token
    page.act("paste", "x,y\n1,a\n2,b\n")
    after = lesson("data")
    after.screen.visitor.restore("table", page.screen.visitor.loading.text)
    assert after.go(0).sentence.startswith("pasted table")
    assert table(back_to(after, "games.csv")).token == token
    assert "Back to pasted table" in after.text
    assert after.act("forget").screen.visitor.loading.text is None and "Back to" not in after.text


def test_a_validation_and_a_test_file(page):
    send(page, b"play,wind,sky\nno,4,fog\n", "more.csv", "validation")
    send(page, b"sky,wind,play\nsun,1,no\nrain,9,yes\n", "last.csv", "test")
    assert (table(page).validation.X.tolist(), table(page).test.X.tolist()) == ([[2, 4]], [[0, 1], [1, 9]])
    assert "last.csv has 2 to test on" in page.sentence
    assert reloaded(page).table.token == table(page).token
    assert table(page.act("remove:validation")).validation is None and table(page).test


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"play,sky\nno,fog\n", "lacks 'wind'"), (b"sky,wind,play\nsun,1,no\nsun,2,maybe\n", "Row 2 of t.csv")],
)
def test_a_test_file_that_does_not_fit(page, content, message):
    assert message in send(page, content, "t.csv", "test").text and table(page).test is None


def test_a_counted_line_is_shown_once(lesson):
    page = send(lesson("data"), b"soil,grew,count\nclay,yes,3\nclay,no,1\nsand,no,2\n").choose(
        "count", "count"
    )
    assert len(table(page).data) == 6
    assert "1–3 clay yes 3 4 clay no 1 5–6 sand no 2" in page.text


def test_names_stay_text(lesson):
    page = send(lesson("data"), b"<b>x</b>,y\n<i>,a\n&,b\n", "<u>.csv").act("paste", "x,y\n1,a\n2,b")
    assert "<u>" not in page.markup and html.escape("Back to <u>.csv") in page.markup
    assert "<b>" not in back_to(page, "&lt;u&gt;.csv").markup
