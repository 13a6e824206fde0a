"""The records that a browser keeps. Those in `kept/` were stored by a release, and must always open."""

import json
from pathlib import Path

import numpy as np
import pytest

from core.data import catalog
from lessons.kit import kept
from lessons.kit.own_table import OwnTable, pack
from lessons.kit.playback import Playback
from lessons.kit.reading import File
from lessons.kit.screen import Visitor
from lessons.kit.source import table_on
from lessons.kit.visit import Visit
from lessons.walkthrough import Slide, Walkthrough

LOANS, TENNIS, GLASS = (OwnTable(catalog.load(name)) for name in ("tan_loan", "play_tennis", "glass"))


def stored(name, version=1):
    return (Path(__file__).parent / "kept" / f"{name}-{version}.json").read_text()


def restored(name, text, visitor=None):
    visitor = visitor or Visitor()
    assert visitor.restore(name, text) is None
    return visitor


def reloaded(visitor, table=None):
    return restored("walkthrough", visitor.draft.text, Visitor(table))


def with_screens(*titles, tables=()):
    visitor = Visitor()
    for title in titles:
        visitor.draft.add(Slide("grow", {}, title, ""))
    for table in tables:
        visitor.draft.add(Slide("grow", {"data": "own"}, table.data.name, "", table))
    return visitor


def titles(visitor):
    return [slide.title for slide in visitor.walkthrough.slides]


def played(visitor, stop):
    settings = visitor.walkthrough.slides[stop - 1].settings | {"tour": "mine", "stop": str(stop)}
    playback = Playback("grow", settings, visitor)
    playback.prepare()
    return playback


@pytest.mark.parametrize("version", [1, 2])
def test_a_kept_table_comes_back_with_its_choices_and_its_other_files(version):
    visitor = restored("table", stored("table", version))
    table = visitor.table
    assert (table.data.name, table.data.feature_names) == ("größe.csv", ("größe",))
    assert (table.data.X.tolist(), table.validation.X.tolist()) == ([[1.25], [2.5], [7.125]], [[4.5]])
    assert visitor.loading.edition == 0  # so nothing is written back
    if version == 2:
        assert (table.test.X.tolist(), visitor.loading.earlier[0].file.name) == ([[6.5]], "pasted table")


@pytest.mark.parametrize("version", [1, 2])
def test_a_kept_walkthrough_comes_back(version):
    visitor = restored("walkthrough", stored("walkthrough", version))
    assert titles(visitor) == ["CART", "Größe"] and visitor.draft.warning is None
    np.testing.assert_equal(visitor.walkthrough.slides[1].table.data.X[:, 0], [1.5, 2.5, 4, np.nan])


@pytest.mark.parametrize(
    ("name", "version", "change", "cause"),
    [
        ("table", 1, {"version": 3}, "format 3"),
        ("table", 1, {"files": []}, "damaged"),
        ("table", 1, {"files": [{"name": "t", "is_ours": False, "content": "eJw"}]}, "damaged"),
        ("table", 1, {"choices": {"separator": "ab"}}, "damaged"),
        ("table", 1, {"choices": {"features": 3}}, "damaged"),
        ("table", 2, {"earlier": [3]}, "damaged"),
        ("walkthrough", 1, {"version": 3}, "format 3"),
        ("walkthrough", 1, {"file": None}, "damaged"),
        ("walkthrough", 2, {"versions": [kept.squeezed(b"[]")]}, "damaged"),
        ("walkthrough", 2, {"tables": [kept.squeezed(b"{")]}, "damaged"),
    ],
)
def test_a_record_that_cannot_be_opened_gets_its_cause_and_is_left_alone(name, version, change, cause):
    visitor = Visitor()
    assert cause in visitor.restore(name, json.dumps(json.loads(stored(name, version)) | change))
    assert visitor.records[name].edition == 0


def test_a_table_that_is_too_large_says_so_and_leaves_a_way_back(monkeypatch):
    monkeypatch.setattr(kept, "MEGABYTES", 0.001)
    loading = Visitor().loading
    for name in ("tan_loan", "glass"):
        loading.start(File(name, (catalog.FOLDER / f"{name}.csv").read_bytes()))
        loading.read()
    assert "too large for your browser" in loading.warning
    after = restored("table", loading.text)
    assert [upload.file.name for upload in after.loading.earlier] == ["tan_loan"]
    playback = Playback("grow", {"data": "own"}, after)
    playback.prepare()
    assert "glass was too large" in playback.failure


@pytest.mark.parametrize(("carried", "shown"), [(None, "own"), ("iris", "iris")])
def test_a_kept_table_is_the_next_lessons_unless_other_data_was_chosen(carried, shown):
    visit = Visit()
    if carried:
        visit.visitor.carry("data", carried)
    grow = Playback("grow", {}, restored("table", stored("table"), visit.visitor))
    visit.arrive("grow", grow.screen, {}, {})
    assert grow.screen.params == {"data": shown}


def test_undo_outlives_a_reload():
    visitor = with_screens("Mine", tables=[LOANS])
    visitor.draft.revise(Walkthrough("Opened", (Slide("prune", {}, "Theirs", ""),)))
    after = reloaded(visitor)
    assert titles(after) == ["Theirs"]
    after.draft.undo()
    assert titles(after) == ["Mine", "tan_loan"] and after.walkthrough.tables[0].token == LOANS.token


def test_a_second_click_on_remove_takes_no_other_screen():
    visitor = with_screens("a", "b", "c")
    key = visitor.walkthrough.slides[0].key
    for _ in range(2):
        visitor.draft.remove(key)
    visitor.draft.undo()
    assert titles(visitor) == ["a", "b", "c"]


@pytest.mark.parametrize("is_at_once", [False, True])
def test_a_note_reaches_its_screen_whatever_another_tab_has_done(is_at_once):
    first = with_screens("a", "b", "c")
    second, keys = reloaded(first), [slide.key for slide in first.walkthrough.slides]
    first.draft.remove(keys[0])
    first.draft.add(Slide("grow", {}, "d", ""))
    if is_at_once:
        second.draft.reword(keys[1], note="On b")
    second.restore("walkthrough", first.draft.text, 0)
    second.draft.reword(keys[1], note="On b") if not is_at_once else None
    notes = [(slide.title, slide.note) for slide in reloaded(second).walkthrough.slides]
    assert notes == [("b", "On b"), ("c", ""), ("d", "")]


def test_only_a_table_that_does_not_fit_is_dropped_and_its_screen_says_so(monkeypatch):
    monkeypatch.setattr(kept, "MEGABYTES", 0.004)
    visitor = with_screens(tables=[LOANS, GLASS])
    assert "With glass" in visitor.draft.warning
    after = reloaded(visitor, TENNIS)
    assert "screen 2 is missing" in after.draft.warning
    assert table_on(played(after, 1).screen).table.token == LOANS.token
    assert "table is missing" in played(after, 2).failure
    assert played(reloaded(visitor, GLASS), 2).failure is None


def test_a_screen_that_version_1_kept_without_its_table_plays_on_no_other():
    visitor = Visitor(TENNIS)
    visitor.draft.add(Slide("grow", {"data": "own"}, "", ""))
    assert "table is missing" in played(visitor, 1).failure


def test_undo_does_not_bring_back_a_forgotten_table():
    visitor = with_screens("a", tables=[LOANS])
    visitor.table = LOANS
    visitor.draft.remove(visitor.walkthrough.slides[1].key)
    visitor.loading.forget()
    assert json.loads(visitor.draft.text)["tables"] == []


@pytest.mark.parametrize(
    ("params", "table", "whose"),
    [
        ({"data": "own"}, TENNIS, "own"),
        ({"data": "own", "tour": "mine"}, GLASS, "walkthrough"),
        ({"data": "link", "table": GLASS.lent_as}, GLASS, "walkthrough"),
        ({"data": "irs", "table": pack(LOANS)}, LOANS, "link"),
        ({"data": "watermelon_2_validation", "table": pack(LOANS)}, LOANS, "link"),
        ({"data": "iris", "table": pack(LOANS)}, None, None),
        ({"data": "irs"}, None, None),
    ],
)
def test_which_table_a_screen_is_on(params, table, whose):
    visitor = with_screens(tables=[GLASS])
    visitor.table = TENNIS
    playback = Playback("grow", params, visitor)
    used = playback.run.settings.source.table
    shown = table_on(playback.screen)
    assert (used and used.token) == (table and table.token) == (shown and shown.table.token)
    assert (shown and shown.whose) == whose
