import pytest
import streamlit as st

from lessons.practice import homework


def downloads(page):
    return [each.proto.label for each in page.app.get("download_button")]


@pytest.mark.parametrize("controls", ["locked", "hidden"])
def test_a_link_for_students_gives_no_key(lesson, controls):
    page = lesson("practice", controls=controls, count=2)
    assert (downloads(page), list(page.app.button)) == ([], [])


def test_the_key_is_on_the_teachers_page_and_not_on_the_students(lesson):
    assert downloads(lesson("practice", topic="gini")) == []
    assert "Key" in downloads(lesson("homework", also="check-pruning"))


def test_a_file_that_was_made_goes_when_its_settings_change(lesson):
    page = lesson("practice", topic="entropy", variants=2).press("Make the questions")
    assert downloads(page) == ["Worksheet", "Key", "Answers as CSV", "Download for Moodle"]
    assert "Download for Moodle" not in downloads(page.choose("seed", 1))


def test_a_file_is_still_made_when_another_run_overtakes_the_click(lesson, monkeypatch):
    write, runs = homework._questions, []

    def overtaken_once(*arguments):
        runs.append(arguments)
        return st.rerun() if len(runs) == 1 else write(*arguments)

    monkeypatch.setattr(homework, "_questions", overtaken_once)
    page = lesson("practice", topic="entropy", variants=2).press("Make the questions")
    assert "Download for Moodle" in downloads(page)
    assert "Download for Moodle" in downloads(page.run())
    assert len(runs) == 2


def test_a_cancelled_file_says_so_and_starts_again(lesson):
    page = lesson("practice", topic="entropy", variants=40).press("Make the questions")
    page.app.session_state["orders"]["Make the questions"].content = None  # as while it is being made
    assert "You cancelled “Making the questions”" in page.hear({"job": "cancel"}).errors[0]
    assert "Download for Moodle" in downloads(page.hear({"job": "again"}))


def test_a_class_too_large_is_refused(lesson):
    page = lesson("practice", count=10, also="gini")
    page.app.number_input(key="class-size").set_value(51)
    assert "at most 50 students" in page.press("Make the class set").errors[0]


def test_a_table_that_cannot_fill_the_sheet_says_so_before_any_click(lesson):
    page = lesson("practice", numbers="table", data="play_tennis", also="adaboost")
    assert "needs a numeric feature" in page.errors[0]
    assert not downloads(page)


def test_homework_opens_on_a_seed_that_students_cannot_know(lesson):
    first, second = lesson("homework"), lesson("homework")
    assert len({"0", first.params["seed"], second.params["seed"]}) == 3
    assert "seed" not in first.go("practice").params
    assert lesson("homework", seed=7).params == {"seed": "7"}
