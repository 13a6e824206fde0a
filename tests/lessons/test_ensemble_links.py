"""What a number in the working of /bagging, /boosting and /gradient lights."""

import re
from urllib.parse import parse_qsl

import pytest

from render.layers import Boxes, Dots
from render.markup import node_link, row_link
from render.mathml import formula_line
from render.plane import Plane
from render.svg import drawn_nodes
from render.tree_panel import TreePanel

LINKS = [
    "bagging?members=2&size=40",
    "bagging?view=out-of-bag&members=3",
    "bagging?view=bias&members=2&size=30",
    "bagging?view=forest&data=tan_loan&members=3",
    "bagging?view=forest&data=hours_played&members=3",
    "bagging?view=importance&data=play_tennis&members=3",
    "boosting?members=8&size=60",
    "boosting?data=play_tennis&members=3&below=tree",
    "boosting?view=sum&members=8&size=60",
    "boosting?view=sum&data=iris&members=8",
    "boosting?view=pick&data=lihang_adaboost&stumps=1:2.5,1:8.5,1:5.5",
    "gradient?members=2&depth=6",
    "gradient?data=watermelon_2_alpha&members=2",
    "gradient?view=sum&data=lihang_boosting_tree",
    "gradient?view=xgboost&data=moons&size=40",
]


def links_in(markup):
    return {link for links in re.findall(r'data-link="([^"]+)"', markup) for link in links.split()}


def shown(page):
    """The links of all that is drawn, apart from the working."""
    found = links_in(page.markup)
    for layer in (layer for plane in page.frame.panels(Plane) for layer in plane.layers):
        if isinstance(layer, Boxes):
            found.update(layer.links)
        elif isinstance(layer, Dots) and layer.rows is not None:
            found.update(map(row_link, layer.rows))
    for panel in page.frame.panels(TreePanel):
        found.update(map(node_link, drawn_nodes(panel.tree, panel.scene)))
    return found


def lit(page, pointed):
    """As the player does it: all that lies in a thing or, if nothing does, what it lies in."""
    within, found = {link: holders.split() for link, holders in page.frame.within.items()}, [pointed]
    for link in found:
        found += [inner for inner, holders in within.items() if link in holders]
    return {*found, *(within.get(pointed, []) if len(found) == 1 else [])} & shown(page)


def traces(line):
    return links_in(str(formula_line(line)))


def rows(links):
    return sorted(int(link[1:]) for link in links if re.fullmatch(r"r\d+", link))


@pytest.mark.parametrize("link", LINKS)
def test_every_traced_number_lights_something(lesson, link):
    name, _, query = link.partition("?")
    page, seen = lesson(name, **dict(parse_qsl(query))), set()
    for step in (0, 1, -1):
        traced = {link for line in page.go(step).frame.working for link in traces(line)}
        assert not [each for each in traced if not lit(page, each)]
        seen |= traced
    assert seen


def test_the_terms_of_epsilon_light_li_hangs_wrong_rows(lesson):
    page = lesson("boosting", data="lihang_adaboost", step=3, below="tree")
    (term,) = traces(page.frame.working[0])
    assert rows(lit(page, term)) == rows(lit(page, "wrong")) == [1, 2, 3, 10]
    assert rows(lit(page, "right")) == [4, 5, 6, 7, 8, 9]
    assert rows(lit(page, "n1")) == [1, 2, 3, 4, 5, 6]  # x ≤ 5.5


def test_a_leafs_mean_lights_the_rows_that_it_counts(lesson):
    page = lesson("gradient", subsample=0.5, step=2)
    leaf = next(line for line in page.frame.working if line.text.startswith("leaf"))
    (link,) = traces(leaf)
    assert len(rows(lit(page, link))) == int(re.search(r"/(\d+) =", leaf.text)[1])


def test_a_sums_first_term_lights_the_rounds_that_it_gathers(lesson):
    page = lesson("gradient", view="sum", members=7, step="last")
    assert "(up to round 3)" in page.working[0]
    assert lit(page, "earlier") == {"earlier", "term1", "term2", "term3"}


def test_the_start_lights_the_rows_of_each_class(lesson):
    page = lesson("gradient", data="watermelon_2_alpha")
    above, below = map(int, re.search(r"(\d+)/(\d+)", page.working[0]).groups())
    assert traces(page.frame.working[0]) == {"summed", "others"}
    assert [len(rows(lit(page, link))) for link in ("summed", "others")] == [above, below]


def test_each_alpha_of_a_vote_lights_its_member(lesson):
    page = lesson("boosting", data="lihang_adaboost", step=3, row=7)  # only member 1 is wrong on x = 6
    votes = [traces(line) for line in page.frame.working if line.text.startswith("vote")]
    assert votes == [{"term2", "term3"}, {"term1"}]
    assert {"term1", "term2", "term3"} <= shown(page)
