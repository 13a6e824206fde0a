"""A learner's progress: how it is earned, kept, joined and cleared."""

import json
from base64 import b64decode, b64encode
from pathlib import Path

import pytest

from core.practice.problem import Decision
from core.practice.topics import problems
from core.practice.units import units
from lessons.kit.playback import Playback
from lessons.kit.progress import Progress
from lessons.kit.screen import Visitor
from lessons.kit.standing import ProblemId, Standing, tour_address

STORED = (Path(__file__).with_name("progress-1.json")).read_text(encoding="utf-8")


def with_deeds(*tours):
    visitor = Visitor()
    for name in tours:
        visitor.record(Progress).note("tour", name)
    return visitor


def names(visitor):
    return {deed.name for deed in visitor.record(Progress).deeds}


def work(visitor, number, first=None):
    """Solve an entropy problem, after a `first` action if there is one."""
    playback = Playback("practice", {"topic": "entropy", "step": str(number)}, visitor)
    if first:
        playback.act(*first)
    for place, part in enumerate(problems("entropy", 0, number)[-1].parts, 1):
        playback.act(f"a{place}", part.answer if isinstance(part, Decision) else f"{part.answer:.3f}")
    return Standing.of(visitor).mastery("entropy"), playback


def test_the_first_format_opens_whole():
    visitor = Visitor()
    assert visitor.restore("progress", STORED) is None
    standing, progress = Standing.of(visitor), visitor.record(Progress)
    assert [task.is_done for task in standing.tasks(units()["first-tree"])] == [True, True, False, True]
    assert standing.to_continue.address == ("check", {"unit": "first-tree", "step": "2"})
    assert (standing.mastery("entropy").streak, standing.mastery("entropy").missed) == (
        1,
        [("entropy", 0, 1)],
    )
    assert len(progress.cleared) == 1 and progress.edition == 0


def test_finishing_a_tour_is_remembered_and_leads_on_but_leaving_it_is_not():
    visitor = Visitor()
    for turn, kind in (("-1", "tour"), ("13", "challenge")):
        playback = Playback(*tour_address("first-tree"), visitor)
        playback.act("turn", turn)
        assert playback.destination == ("course", {"unit": "first-tree"})
        assert Standing.of(visitor).to_continue.kind == kind
    assert any("challenge=first-tree" in link for link, _ in Playback("home", {}, visitor).frame().links)
    assert "challenge=" not in Playback("home", {}).whole_reply([0])  # another visitor's frame is their own


@pytest.mark.parametrize("help_", [("help", "hint"), ("a1", "7")])
def test_three_fresh_problems_in_a_row_master_a_topic_and_a_missed_one_comes_back(help_):
    visitor = Visitor()
    assert work(visitor, 1)[0].streak == 1
    assert work(visitor, 1)[0].streak == 1  # it is not fresh
    mastery, _ = work(visitor, 2, help_)
    assert (mastery.streak, mastery.solved, mastery.next_problem().number) == (0, 2, 3)
    mastery, playback = work(visitor, 3)
    assert mastery.next_problem() == ProblemId("entropy", 0, 2)
    assert "practice?topic=entropy&seed=0&step=2" in dict(playback.frame().links)
    mastery, _ = work(visitor, 2)
    assert (mastery.streak, mastery.missed, mastery.next_problem().number) == (1, [], 4)
    assert [work(visitor, number)[0].streak for number in (4, 5)] == [2, 3]
    assert work(visitor, 6, help_)[0].streak == 3


def test_reading_the_solution_afterwards_or_a_typing_error_is_no_miss():
    visitor = Visitor()
    _, playback = work(visitor, 1, ("a1", "0.2.5"))
    playback.act("help", "solution")
    assert (
        Standing.of(visitor).mastery("entropy").streak == 1
        and not Standing.of(visitor).mastery("entropy").missed
    )


def test_two_tabs_lose_nothing_and_settle():
    one, other = with_deeds("xor"), with_deeds("veto")
    one.restore("progress", other.record(Progress).text)
    edition = other.record(Progress).edition
    other.restore("progress", one.record(Progress).text)
    assert names(one) == names(other) == {"xor", "veto"} and other.record(Progress).edition == edition


def test_clearing_reaches_another_tab_and_has_a_way_back_after_a_reload():
    one, other, reloaded = with_deeds("xor"), with_deeds("veto"), Visitor()
    Playback("course", {}, one).act("clear")
    other.restore("progress", one.record(Progress).text)
    reloaded.restore("progress", other.record(Progress).text)
    assert names(one) == names(other) == names(reloaded) == set()
    Playback("course", {}, reloaded).act("bring-back")
    assert names(reloaded) == {"xor", "veto"}
    Playback("course", {}, one).act("forget")
    assert "xor" not in one.record(Progress).text


def test_a_saved_file_adds_to_what_is_there_even_after_clearing():
    home, lab = with_deeds("xor"), with_deeds("veto")
    page = Playback("course", {}, home)
    content = page.frame().stage.markup.partition("base64,")[2].partition('"')[0]
    assert json.loads(b64decode(content))["version"] == 1
    page.act("clear")
    for visitor, expected in ((home, {"xor"}), (lab, {"xor", "veto"})):
        Playback("course", {}, visitor).act("open-file", f"mine.json\n{content}")
        assert names(visitor) == expected


BAD = [
    "",
    "[" * 10_000,
    '{"format": "splitwood-progress", "stamp": "a", "era": 0, "version": 2, "deeds": [], "earlier": []}',
    '{"format": "splitwood-progress", "stamp": "a", "era": 0, "version": 1, "deeds": [[1, "tour"]]}',
    '{"format": "splitwood-walkthrough", "version": 1, "screens": []}',
]


@pytest.mark.parametrize("text", BAD, ids=range(len(BAD)))
def test_a_damaged_record_or_file_costs_a_message_and_nothing_else(text):
    visitor = with_deeds("xor")
    page = Playback("course", {}, visitor)
    page.act("open-file", f"x.json\n{b64encode(text.encode()).decode()}")
    assert visitor.restore("progress", text) and "file" in page.screen.notices[0]
    assert names(visitor) == {"xor"}


def test_deeds_that_this_release_does_not_know_are_kept_and_do_no_harm():
    odd = [
        [1, "practice", "entropy/0/99", "clean"],
        [2, "badge", "<b>", "?"],
        [3, "check", "gone/x", "right"],
    ]
    visitor = Visitor()
    visitor.restore(
        "progress", json.dumps({"stamp": "a", "version": 1, "era": 0, "deeds": odd, "earlier": []})
    )
    assert work(visitor, 1)[0].solved == 1 and len(names(visitor)) == 4
    assert "sw-failure" not in Playback("course", {}, visitor).whole_reply([0])
