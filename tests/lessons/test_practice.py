import html
import re
from urllib.parse import parse_qsl

import pytest

from core.data import catalog
from core.practice.from_table import FROM_TABLE
from core.practice.problem import Decision
from core.practice.topics import TOPICS, problems
from lessons.kit.own_table import OwnTable


@pytest.mark.parametrize("topic", TOPICS)
def test_the_page_sets_the_worksheets_problem_and_accepts_its_key(lesson, topic):
    problem = problems(topic, 0, 2)[1]
    page = lesson("practice", topic=topic, step=2)
    assert " ".join(" ".join(cell for row in problem.table.rows for cell in row).split()) in page.text
    for number, part in enumerate(problem.parts, start=1):
        page.act(f"a{number}", part.answer if isinstance(part, Decision) else f"{part.answer:.3f}")
    assert page.sentence.startswith(f"All {len(problem.parts)} parts are right.")
    assert lesson("practice", **page.params).sentence == page.sentence
    assert not page.latex
    page.act("help", "solution")
    for part in problem.parts:
        assert part.reason in page.text if isinstance(part, Decision) else part.working.latex in page.latex


def test_a_slip_is_named_and_a_new_answer_puts_the_help_away(lesson):
    page = lesson("practice", topic="pruning", help="hint")
    assert "Hint for Errors(whole)" in page.text
    page.act("a1", "0")  # the grown tree gets no training row wrong
    assert page.sentence.startswith("Errors(whole): Training rows used for pruning.")
    assert "Errors(whole) ✗" in page.text
    assert "Hint for" not in page.text


def test_another_problem_or_topic_starts_with_empty_boxes(lesson):
    page = lesson("practice").act("a1", "0.5").press("Next")
    assert page.params == {"step": "2"}
    assert page.act("a4", "0.5").choose("topic", "voting").params == {"topic": "voting"}  # part 4 is a choice


def test_typed_text_is_only_text(lesson):
    page = lesson("practice").act("a1", '"><b>$1+1$</b>')
    assert "Type one number" in page.sentence
    assert "<b>$" not in page.markup


def test_a_link_with_impossible_values_opens_with_notices(lesson):
    page = lesson("practice", topic="voting", a4="Z", a1="9" * 99, part=12, step=21)
    assert len(page.warnings) == 4


def test_the_last_problem_promises_no_next(lesson):
    key = {f"a{n}": part.answer for n, part in enumerate(problems("gini", 0, 20)[-1].parts, start=1)}
    assert "right. Another seed" in lesson("practice", topic="gini", step="last", **key).sentence


def test_a_visitors_table_is_used_only_when_asked_for(lesson, make_data):
    own = OwnTable(
        make_data(**{"<i>x": list(range(14)), "y": ["$a", "<b>", "$a", "$a", "<b>", "<b>", "<b>"] * 2})
    )
    page = lesson("practice", own=own, topic="entropy")
    assert page.text == lesson("practice", topic="entropy").text
    page.choose("numbers", "table").act("help", "hint")
    assert page.params["data"] == "own"
    assert "Hint for p($a)" in page.text
    assert "<i>" not in page.markup
    assert "needs a number to predict" in page.choose("topic", "variance").errors[0]
    assert not page.choose("numbers", "made-up").errors


def opened(lesson, topic, **settings):
    """Follows the page's own link."""
    link = re.search(r'<a href="([^"]+)"', lesson("practice", topic=topic, **settings).markup)[1]
    name, _, query = html.unescape(link).partition("?")
    page = lesson(name, **dict(parse_qsl(query)))
    assert not page.errors + page.warnings
    return page


def ends_a_line(part, page):
    result = part.working.text.rpartition("=")[2]
    return any(line.endswith(f"={result}") for line in page.working)


@pytest.mark.parametrize("topic", TOPICS)
def test_every_topic_opens_in_a_lesson(lesson, topic):
    assert opened(lesson, topic).sentence


WORKED_THERE = {
    "entropy": [-1],
    "information-gain": [0, 1, 2, 4],
    "gain-ratio": [4, 5, 6],
    "gini": [0, 1, 2, 4],
    "variance": [0, 1, 2, 3, 5],
    "chi-square": [-3, -2],
    "measures": [3, 4, 5],
    "adaboost": [0, 1, 2, 3],
    "voting": [0, 1, 2],
    "probability-rules": [0, 1, 2],
    "borda": [0, 1, 2],
}


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("topic", WORKED_THERE)
def test_the_lesson_opens_on_the_problems_own_working(lesson, topic, seed):
    (problem,), page = problems(topic, seed, 1), opened(lesson, topic, seed=seed)
    assert all(ends_a_line(problem.parts[index], page) for index in WORKED_THERE[topic]), page.working


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_the_cross_validation_lesson_has_the_problems_counts(lesson, seed):
    (problem,), page = problems("cross-validation", seed, 1), opened(lesson, "cross-validation", seed=seed)
    *_, spread, bar, kept = problem.parts
    assert [line.value for line in page.frame.working] == pytest.approx([spread.answer, bar.answer])
    leaves = next(cells[1] for cells in problem.table.rows if cells[0] == kept.answer)
    assert f" {leaves} leaves" in page.sentence
    assert all(page.go(step).sentence for step in range(8))


@pytest.mark.parametrize("counts", ["20", "20:3,1", "20:3,1,1:5,1,1", "20:3,21,1", "0:3,0,0", "20:5,1,1:3,1"])
def test_impossible_counts_get_a_notice(lesson, counts):
    (notice,) = lesson(
        "prune", view="cross-validation", mistakes=counts, data="play_tennis", folds=2
    ).warnings
    assert "mistakes" in notice


@pytest.mark.parametrize("topic", FROM_TABLE)
def test_so_does_a_problem_from_a_table(lesson, topic):
    data = "auto_mpg" if topic == "variance" else "penguins"
    (problem,) = problems(topic, 0, 1, catalog.load(data))
    page = opened(lesson, topic, numbers="table", data=data)
    assert all(ends_a_line(problem.parts[index], page) for index in WORKED_THERE[topic]), page.working


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_the_pruning_lesson_has_the_problems_tree_and_validation_rows(lesson, seed):
    (problem,), page = problems("pruning", seed, 1), opened(lesson, "pruning", seed=seed)
    assert "7 nodes" in page.sentence
    assert f"{1 - problem.parts[0].answer / 9:.1%}" in page.sentence
    assert f"{problem.tree.weight[0]:.0f} training rows" in page.text
