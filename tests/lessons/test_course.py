"""The course's pages, its checks and its index."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from core.practice.topics import TOPICS
from core.practice.units import units
from lessons.contents import LESSONS, lesson_named
from lessons.course.index import index, subjects
from lessons.kit.playback import Playback
from lessons.kit.standing import Standing, address_of, challenge_address
from lessons.walkthrough import tours
from tests.lessons.test_tours import NUMBER, words

EVERY_UNIT = pytest.mark.parametrize("name", units())
QUESTIONS = [question for unit in units().values() for question in unit.questions]
ENTRIES = [entry for entries in subjects().values() for entry in entries.values()]


@cache
def shown_at(link):
    """The words on that screen, which must open as its link asks."""
    page, params = address_of(link)
    playback = Playback(page, params)
    reply = playback.whole_reply([playback.step])
    assert not (playback.failure or playback.screen.notices or "sw-failure" in reply), link
    assert params.keys() <= playback.screen.fields.keys(), link
    return f"{playback.frame().sentence} {words(playback.frame().stage)}"


@EVERY_UNIT
def test_every_number_in_an_explanation_is_computed_on_the_screen_that_it_links_to(name):
    absent = [
        (question.name, choice.text, number)
        for question in units()[name].questions
        for choice in question.choices
        for number in set(NUMBER.findall(choice.why))
        - set(NUMBER.findall(f"{shown_at(choice.link)} {question.text}"))
    ]
    assert not absent


def test_a_check_cannot_be_passed_by_a_choices_place_or_length():
    assert all(len(unit.questions) >= 4 for unit in units().values())
    assert all(sum(choice.right for choice in question.choices) == 1 for question in QUESTIONS)
    assert all(len({question.right for question in unit.questions}) > 1 for unit in units().values())
    assert max(Counter(question.right for question in QUESTIONS).values()) < 0.45 * len(QUESTIONS)
    lengths = [sorted(question.choices, key=lambda choice: len(choice.text)) for question in QUESTIONS]
    assert all(sum(own[end].right for own in lengths) < 0.45 * len(QUESTIONS) for end in (0, -1))


@EVERY_UNIT
def test_a_unit_names_only_what_there_is_and_needs_no_scikit_learn(name):
    unit = units()[name]
    assert set(unit.practice) <= TOPICS.keys() and set(unit.further_tours) <= tours().keys()
    assert len({question.name for question in unit.questions}) == len(unit.questions)
    assert all(map(shown_at, unit.further.values()))
    screens = [(slide.page, slide.settings) for slide in tours()[unit.tour].slides]
    screens += [address_of(choice.link) for question in unit.questions for choice in question.choices]
    for page, params in [*screens, challenge_address(unit)]:
        playback = Playback(page, params)
        playback.prepare()
        assert playback.screen.on_trees is None, params


def test_a_wrong_choice_explains_only_itself_and_the_check_ends_in_its_unit(lesson):
    unit = units()["pruning"]
    played, first = lesson("check", unit=unit.name), unit.questions[0]
    played.act("choice", "a")
    assert [choice.why in played.text for choice in first.choices] == [True, False, False]
    assert [address for address, _ in played.frame.links] == [first.choices[0].link, "course?unit=pruning"]
    for step, question in enumerate(unit.questions):
        assert not Standing.of(played.screen.visitor).tasks(unit)[2].is_done
        played.go(step).act("choice", "abcd"[question.right])
    assert Standing.of(played.screen.visitor).tasks(unit)[2].is_done
    assert "3 of 4 right at the first try" in played.text


def test_a_room_is_asked_a_check_without_its_answer(lesson):
    question, played = units()["bagging"].questions[0], lesson("check", unit="bagging", reveal=1)
    asked = played.frame.question()
    assert (asked.options, asked.right) == (["A", "B", "C"], [question.right])
    assert not re.search("right|wrong|Not so", asked.stage.children[0].markup, re.IGNORECASE)
    assert all(choice.why in played.text for choice in question.choices)


def test_the_index_has_every_view_of_every_lesson():
    listed = {(page, params.get("view")) for page, params in (address_of(each["link"]) for each in ENTRIES)}
    views = {
        (name, view)
        for name in LESSONS
        for view in next((each.options for each in lesson_named(name).fields if each.name == "view"), [None])
    }
    assert views - listed == {("combine", "class")}, "Add it to datasets/course/subjects.toml."  # in a room


@pytest.mark.parametrize("subject", subjects())
def test_every_entry_of_the_index_opens(subject):
    assert all(shown_at(entry["link"]) for entry in subjects()[subject].values())


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("oob", "bagging?view=out-of-bag"),
        ("soft voting", "combine?view=families"),
        ("base classifier", "bagging?view=steps"),
        ("postpruning", "prune?view=compare"),
        ("post pruning", "prune?view=compare"),
        ("generalisation", "stop?view=overfit"),
        ("generalization", "stop?view=overfit"),
        ("max features", "bagging?view=draws"),
    ],
)
def test_the_index_knows_other_books_words(typed, address):
    entries = re.findall(r'data-words="([^"]*)"><a href="([^"]*)"', index())
    assert address in [link for own, link in entries if set(typed.split()) <= set(own.split())]


def test_the_teachers_plan_has_every_unit_in_lectures_of_fifty_minutes_and_its_links_open():
    plan = (Path(__file__).parents[2] / "docs/plan.md").read_text(encoding="utf-8")
    lectures = re.findall(r"^\| \d+\. .*", plan, re.MULTILINE)
    assert [sum(map(int, re.findall(r"\((\d+)\)", line))) for line in lectures] == [50] * 9
    links = re.findall(r"\(http://localhost:8501/([^)]*)\)", plan)
    assert {f"course?unit={name}" for name in units()} <= set(links)
    for link in links:
        page, params = address_of(link)
        assert params["tour"] in tours() if page == "walkthrough" else page == "room" or shown_at(link)
