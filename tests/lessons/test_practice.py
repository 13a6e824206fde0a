import re

import pytest

from core.practice.problem import Decision
from core.practice.topics import TOPICS, problems
from ui.practice_links import lesson_link


def answer(page, number, text):
    page.app.text_input(key=f"practice-a{number}").set_value(text)
    return page.run()


@pytest.mark.parametrize("topic", TOPICS)
def test_the_page_sets_the_worksheets_problem_and_accepts_its_key(lesson, topic):
    problem = problems(topic, 4, 2)[1]
    key = {
        f"a{n}": p.answer if isinstance(p, Decision) else f"{p.answer:.3f}"
        for n, p in enumerate(problem.parts, 1)
    }
    page = lesson("practice", topic=topic, seed=4, step=2, **key)
    assert " ".join(cell for row in problem.table.rows for cell in row) in page.text
    assert page.sentence.startswith(f"All {len(problem.parts)} parts are right.")
    assert not page.latex
    page = lesson("practice", topic=topic, seed=4, step=2, help="solution")
    for part in problem.parts:
        assert part.reason in page.text if isinstance(part, Decision) else part.working.latex in page.latex


def test_a_slip_is_named_and_a_new_answer_puts_the_help_away(lesson):
    page = lesson("practice", topic="pruning", help="hint")
    assert "Hint for Errors(whole)" in page.text
    answer(page, 1, "0")  # the grown tree gets no training row wrong
    assert page.sentence.startswith("Errors(whole): Training rows used for pruning.")
    assert page.app.text_input(key="practice-a1").label.endswith("✗")
    assert "Hint for" not in page.text


def test_another_problem_or_topic_starts_with_empty_boxes(lesson):
    page = answer(lesson("practice"), 1, "0.5").press("Next")
    assert page.params == {"step": "2"}
    answer(page, 4, "0.5").app.radio(key="practice-topic").set_value("voting")  # where part 4 is a choice
    assert page.run().params == {"topic": "voting"}


def test_typed_text_is_only_text(lesson):
    assert "Type one number" in answer(lesson("practice"), 1, "<b>$1+1$</b>").sentence


def test_a_link_with_impossible_values_opens_with_notices(lesson):
    page = lesson("practice", topic="voting", a4="Z", a1="9" * 99, part=12, step=21)
    assert len(page.warnings) == 4


def test_a_class_too_large_is_refused(lesson):
    page = lesson("practice", count=20)
    page.app.number_input(key="class-size").set_value(51)
    assert "at most 50 students" in page.press("Make the class set").errors[0]


def opened(lesson, topic, seed):
    (problem,) = problems(topic, seed, 1)
    name, params = lesson_link(topic, problem)
    page = lesson(name, **params)
    assert not page.errors + page.warnings
    return problem, page


def ends_a_line(part, page):
    result = part.working.latex.rpartition("=")[2].strip()
    return re.search(rf"=\s*{re.escape(result)}\s*\$\$", page.latex)


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize(
    ("topic", "parts"),
    [
        ("entropy", [-1]),
        ("information-gain", [0, 1, 2, 4]),
        ("gain-ratio", [4, 5, 6]),
        ("gini", [0, 1, 2, 4]),
        ("variance", [0, 1, 2, 3, 5]),
        ("chi-square", [-3, -2]),
        ("adaboost", [0, 1, 2, 3]),
        ("voting", [0, 1, 2]),
        ("probability-rules", [0, 1, 2]),
        ("borda", [0, 1, 2]),
    ],
)
def test_the_lesson_opens_on_the_problems_own_working(lesson, topic, parts, seed):
    problem, page = opened(lesson, topic, seed)
    assert all(ends_a_line(problem.parts[index], page) for index in parts), page.latex


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_the_pruning_lesson_has_the_problems_tree_and_validation_rows(lesson, seed):
    problem, page = opened(lesson, "pruning", seed)
    assert "7 nodes" in page.sentence
    assert f"{1 - problem.parts[0].answer / 9:.1%}" in page.sentence
    assert f"{problem.tree.weight[0]:.0f} training rows" in page.text
