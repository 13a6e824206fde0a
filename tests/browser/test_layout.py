"""Every view of every lesson, and every screen of every tour, fits a 1366 × 768 projector."""

from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from lessons.contents import LESSONS
from lessons.kit.own_table import OwnTable
from lessons.kit.playback import Playback
from lessons.kit.screen import Visitor
from lessons.kit.touring import Stop
from lessons.walkthrough import tours
from render.markup import query_text
from render.tree_panel import TreePanel
from tests.browser.direct import drawn
from tests.browser.layout import layout_faults, tree_faults
from tests.lessons.views import view_links

# Beside each view's own example: screens that are known to be crowded.
CROWDED = {
    "grow": ["data=penguins&algorithm=c45", "data=auto_mpg&step=2", "view=hand&data=moons&algorithm=cart"],
    "prune": ["data=auto_mpg"],
    "gradient": ["data=hill"],
    "combine": ["view=profile&classes=Iris-setosa,Iris-versicolor,Iris-virginica"],
    "bagging": ["step=5", "data=play_tennis&method=forest&step=3"],
    "boosting": ["step=3", "data=iris&depth=2&step=4", "data=iris&step=24&row=7"],
}
LARGE_TREES = [
    "/grow?data=penguins&algorithm=cart&step=last",
    "/grow?data=penguins&algorithm=cart&step=7",
    "/grow?data=penguins&view=compare",
    "/grow?data=auto_mpg&step=last",
    "/grow?data=auto_mpg&step=120",
    "/grow?data=auto_mpg&view=use&panel=row",
    "/grow?data=glass&view=use&panel=row&row=100",
    "/grow?data=congress_votes&algorithm=c45&depth=3&view=use&panel=row&row=249",
    "/prune?data=heart_disease&step=3",
    "/prune?data=auto_mpg&method=cost-complexity&step=9",
    "/stop?view=leaves&max-leaves=30&data=glass&step=last",
    "/rules?data=heart_disease&step=3",
    "/boosting?data=glass&depth=5&below=tree",
]
PHONE = {"width": 390, "height": 800}
NUMBERS = "nodes => nodes.map((node) => Number(node.dataset.node))"
# Says whether there was such a button to press.
PRESS = """(name) => {
  const buttons = [...document.querySelectorAll('.sw-stepper:not([hidden]) button:enabled')];
  const button = buttons.find((each) => each.textContent === name);
  button?.click();
  return Boolean(button);
}"""


@pytest.mark.parametrize("name", LESSONS)
def test_nothing_is_clipped_or_covered(play, name):
    faults = []
    for way in ("plain", "projected"):
        for query in [*map(query_text, view_links(name)), *CROWDED.get(name, [])]:
            page = play(f"/{name}?{query}", way)
            for button in ("", "Next", "Last"):
                if not button or page.evaluate(PRESS, button):
                    drawn(page)
                    faults += [f"{way} {page.url.partition('?')[2]}: {each}" for each in layout_faults(page)]
    assert not faults, "\n".join(dict.fromkeys(faults))


@pytest.mark.parametrize("way", ["plain", "projected", "phone"])
def test_large_trees_open_whole_and_legible(play, way):
    """Projected, a tree also stands under a tour's note."""
    faults = []
    for address in LARGE_TREES:
        page = play(f"{address}&tour=first-tree", way) if way == "projected" else play(address)
        if way == "phone":
            page.set_viewport_size(PHONE)
            drawn(page)
        faults += [f"{address}: {each}" for each in tree_faults(page)]
        panel = next(iter(lesson_frame(address).panels(TreePanel)))
        shown = page.locator(".sw-tree-panel").first.locator(".node").evaluate_all(NUMBERS)
        hidden = {panel.scene.focus or shown[0], *panel.scene.trail} - {*shown}
        faults += [f"{address}: node {node} is out of sight" for node in hidden]
    assert not faults, "\n".join(faults)


def test_a_node_with_many_long_branches_shows_them_in_turn(play, make_data):
    names = [f"The Department of Long Names, Room {number}, West" for number in range(30)]
    table = OwnTable(make_data(room=names * 2, y="ABC" * 20))
    page, seen = play("/grow?data=own&algorithm=id3&step=last", table=table), set()
    page.set_viewport_size(PHONE)
    for _ in names:
        drawn(page)
        assert tree_faults(page) == []
        seen |= {*page.locator('.node[data-parent="0"] text[y="-4"]').all_text_contents()}
        page.locator(".fold.rest").dispatch_event("click")
    assert len(seen) == len(names)


def test_touching_a_table_does_not_widen_a_phones_page(play):
    page = play("/boosting?data=lihang_adaboost&view=pick")
    page.set_viewport_size(PHONE)
    page.locator(".sw-table-panel").dispatch_event("pointerover")
    edges = page.locator(".sw-corner button").evaluate_all(
        "all => all.map((it) => it.getBoundingClientRect())"
    )
    assert edges and max(edge["right"] for edge in edges) <= PHONE["width"]


def lesson_frame(address):
    name, _, query = address.lstrip("/").partition("?")
    playback = Playback(name, dict(parse_qsl(query)), Visitor(None))
    playback.prepare()
    return playback.frame()


def test_a_screen_that_is_too_small_has_faults(play):
    page = play("/boosting")
    page.locator(".sw-player").evaluate("player => (player.style.height = '220px')")
    assert any(fault.startswith("clipped") for fault in layout_faults(page))


@pytest.mark.parametrize("name", tours())
def test_each_screen_of_a_tour_fits_under_its_note_and_asks_before_it_tells(play, name):
    tour = tours()[name]
    for index, slide in enumerate(tour.slides):
        lesson, params = Stop(name, tour, index).address
        page = play(f"/{lesson}?{query_text(params)}", "toured", slide.table)
        note = page.locator(".sw-tour > div")
        if "reveal" in slide.settings:
            answer = note.locator(".sw-text .sw-after-guess")
            expect(page.locator(".sw-guesses button").first).to_be_visible()
            expect(answer).to_be_hidden()
            assert layout_faults(page) == [], slide.title
            page.locator(".sw-tour .sw-primary").click()
            expect(answer).to_be_visible()
        if page.locator(".sw-unfinished").count():
            page.keyboard.press("PageDown")
        drawn(page)
        assert layout_faults(page) == [], slide.title
