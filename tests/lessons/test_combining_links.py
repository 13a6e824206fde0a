"""On /combine, /choose and /practice, what a formula traces is on screen, and questions keep their secret."""

import re
from urllib.parse import parse_qsl

import pytest

from core.explain.combining import member_link
from core.notation import TRACE
from core.practice.from_table import FROM_TABLE
from core.practice.topics import TOPICS, problems
from render.layers import Boxes, Lines
from render.plane import Plane

WINE = "data=wine&method=subspace&learner=naive-bayes&members=5&max-features=1"
CIRCLES = "data=circles&method=bagging&members=5&depth=2"
STACK = "view=stack&data=iris&algorithms=tree,naive-bayes&members=3"
LARGE_STACK = "view=stack&data=iris&algorithms=tree,naive-bayes,knn&members=14"
TABLES = ("iris", "auto_mpg")
LINKS = [
    *(f"combine?view=profile&laplace=1&step={step}" for step in (1, 3, 6, 10)),
    f"combine?{WINE}&step=2&rule=weighted-sum",
    f"combine?{WINE}&view=compare&splits=2&step=2",
    f"combine?{STACK}&step=6",
    f"combine?{LARGE_STACK}&step=6",
    "combine?view=condorcet&correlation=0.3",
    "combine?data=hours_played&members=3",
    *(
        f"choose?{CIRCLES}&{rest}"
        for rest in ("step=2", "step=2&strategy=diverse", "step=last", "view=diversity")
    ),
    f"choose?{CIRCLES}&view=compare&splits=2&step=2",
    *(f"practice?topic={topic}&help=solution" for topic in TOPICS),
    *(
        f"practice?topic={topic}&help=solution&numbers=table&data={TABLES[own.is_regression]}"
        for topic, own in FROM_TABLE.items()
    ),
]


def opened(lesson, link):
    name, _, query = link.partition("?")
    return lesson(name, **dict(parse_qsl(query)))


def traces(line):
    return set(re.findall(f"{TRACE[0]}([^{TRACE[1]}]*)", line.math.latex))


def cells_of(page, link):
    found = re.findall(r'data-link="([^"]*)">([^<]*)', page.markup)
    return [text for links, text in found if link in links.split()]


@pytest.mark.parametrize("link", LINKS)
def test_every_traced_number_lights_something(lesson, link):
    page = opened(lesson, link)
    layers = [layer for plane in page.frame.panels(Plane) for layer in plane.layers]
    targets = set(" ".join(re.findall(r'data-link="([^"]*)"', page.markup)).split())
    targets |= {each for layer in layers if isinstance(layer, Boxes) for each in layer.links}
    targets |= {holder for each in targets for holder in page.frame.within.get(each, "").split()}
    traced = set().union(*map(traces, page.frame.working))
    assert traced and traced <= targets


def test_a_problems_mistakes_light_the_rows_that_they_name(lesson):
    page = lesson("practice", topic="pruning", help="worked")
    for line in page.frame.working:
        (link,) = traces(line)
        assert cells_of(page, link)[::2] == re.findall(r"\d+", line.steps[0].text)


def test_a_stumps_error_lights_its_wrong_predictions(lesson):
    page, (problem,) = lesson("practice", topic="adaboost", help="solution"), problems("adaboost", 0, 1)
    truth, *stumps = (cells[1:] for cells in problem.table.rows)
    for number, said in enumerate(stumps, start=1):
        wrong = [own for own, right in zip(said, truth, strict=True) if own != right]
        assert cells_of(page, f"{number}wrong") == wrong


def test_a_problem_lights_nothing_until_its_working_shows(lesson):
    assert "data-link" not in lesson("practice", topic="out-of-bag").markup


def test_a_member_lights_as_many_rows_as_it_gets_wrong(lesson):
    page = opened(lesson, f"choose?{CIRCLES}")
    right, rows = map(int, re.search(r"(\d+)/(\d+)", page.working[0]).groups())
    (link,) = traces(page.frame.working[0])
    assert sum(link in holders.split() for holders in page.frame.within.values()) == rows - right


def test_condorcets_question_shows_no_curve(lesson):
    stage = lesson("combine", view="condorcet", step="last", reveal=1).frame.question().stage
    layers = [layer for plane in stage.walk() if isinstance(plane, Plane) for layer in plane.layers]
    assert [layer.key for layer in layers if isinstance(layer, Lines)] == ["one"]


@pytest.mark.parametrize("step", [6, 8])
def test_stackings_question_has_the_answer_that_its_sentence_gives(lesson, step):
    page = opened(lesson, f"combine?{STACK}&step={step}")
    question = page.frame.question()
    (right,) = question.right
    assert f"to member {question.options[right][1:]}," in page.sentence


def test_a_large_stacks_terms_light_each_member_once(lesson):
    page = opened(lesson, f"combine?{LARGE_STACK}&step=6")
    lit = [member for member, holder in page.frame.within.items() if holder == "gathered"]
    assert f"from {len(lit)} more" in page.working[0]
    lit += traces(page.frame.working[0]) - {"gathered", "intercept"}
    assert sorted(lit) == sorted(map(member_link, range(14)))


@pytest.mark.parametrize(("members", "answer"), [(1, "The same"), (5, "Lower")])
def test_a_mean_of_members_that_differ_beats_the_average_one(lesson, members, answer):
    question = lesson("combine", data="auto_mpg", members=members).frame.question()
    assert [question.options[place] for place in question.right] == [answer]  # Jensen's inequality
