"""Typing and clicking at once, in the app: nothing is lost, and nothing is done twice."""

import json
import re
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from benchmarks.harness import settle
from tests.browser.line import Line

TREE = "outlook = sunny -> no\noutlook = overcast -> yes\noutlook = rain -> yes"


def params(page):
    settle(page)
    return dict(parse_qsl(urlsplit(page.url).query))


def test_a_typed_tree_reaches_the_link_and_the_view_that_are_clicked_next(visit):
    page = visit("/grow?view=typed")
    page.locator(".sw-stage textarea").fill(TREE)
    page.get_by_role("link", name="Prune it").click()
    page.wait_for_url("**/prune?*")
    assert params(page)["tree"] == TREE
    page.go_back()
    page.locator(".sw-stage textarea").fill(TREE.replace("-> no", "-> yes"))
    page.get_by_text("Use the tree").click()
    assert params(page) == {"view": "use", "tree": TREE.replace("-> no", "-> yes")}


def test_a_quick_return_to_the_last_view_is_no_echo(visit):
    page = visit("/boosting")
    for _ in range(2):
        page.get_by_text("Add up the members").click()
        expect(page).to_have_url(re.compile("view="))
        page.get_by_role("button", name="Next").click()
        page.get_by_text("Reweigh the rows").click()
        assert "view" not in params(page)
        expect(page.get_by_role("radio", name="Reweigh the rows")).to_be_checked()


def test_refused_text_stays_in_its_box_and_stops_the_split(visit):
    page = visit("/grow?view=hand&data=iris")
    box = page.locator("input[data-action=threshold]")
    box.fill("500")
    page.get_by_role("button", name="Split here").click()
    expect(page.locator(".sw-notices")).to_contain_text("Nothing was done")
    expect(box).to_have_value("500")
    assert "splits" not in params(page)


def test_the_sidebar_keeps_refused_text_a_limit_and_the_focus(visit):
    page = visit("/bagging?view=out-of-bag&depth=2")
    page.get_by_text("More settings").click()
    box = page.locator(".stSidebar").get_by_role("textbox", name="Given samples")
    box.fill("1,2,x")
    seed = page.get_by_role("spinbutton", name="Seed")
    seed.fill("7")
    seed.press("Enter")
    assert params(page) == {"view": "out-of-bag", "depth": "2", "seed": "7"}
    expect(box).to_have_value("1,2,x")
    expect(seed).to_be_focused()
    expect(page.locator(".sw-notices")).to_contain_text("Given samples")
    page = visit("/grow?depth=2")
    page.get_by_role("spinbutton", name="Greatest depth").fill("")
    page.keyboard.press("Enter")
    assert params(page) == {}


def test_news_from_another_tab_does_not_bring_back_the_address_from_before_an_answer(visit):
    line = Line()
    page = visit("/practice?topic=gini", route=line.lay)
    line.is_held = True
    page.get_by_role("textbox", name="Gini(S)").fill("0.111")
    page.keyboard.press("Enter")
    answered = line.wait_for(page, "0.111")
    record = json.dumps({"stamp": "b2", "version": 1, "era": 0, "deeds": [], "earlier": []})
    page.evaluate("(text) => localStorage.setItem('splitwood.progress', text)", record)
    page.evaluate("dispatchEvent(new Event('storage'))")
    line.wait_for(page, "earlier")
    for _ in range(answered):
        line.server.send(line.held.pop(0))
    expect(page).to_have_url(re.compile("a1=0.111"))
    settle(page)
    line.release()
    page.wait_for_timeout(500)
    assert params(page)["a1"] == "0.111"


def test_a_request_of_a_page_that_has_been_left_does_not_blank_the_next(visit):
    line = Line()
    page = visit("/grow?view=typed", route=line.lay)
    line.is_held = True
    page.get_by_role("link", name="Prune it").click()
    line.wait_for(page, "Prune it")
    page.locator(".sw-player").evaluate("box => box.parentElement.host.player.act('late', '')")
    for _ in range(line.wait_for(page, "late") - 1):
        line.server.send(line.held.pop(0))
    expect(page.get_by_role("heading", name="Prune a tree")).to_be_visible()
    line.release()
    page.wait_for_timeout(500)
    expect(page.get_by_role("heading", name="Prune a tree")).to_be_visible()
    assert urlsplit(page.url).path == "/prune"


def test_a_change_that_travels_with_the_players_request_is_still_heard(visit):
    page = visit("/data?source=draw")
    plane = page.get_by_role("application")
    plane.press("Enter")
    page.get_by_role("button", name="B", exact=True).click()
    plane.press("ArrowUp")
    settle(page)
    plane.evaluate("""(plane) => {
      document.querySelector('.sw-player').parentElement.host.player.reel.ask();
      plane.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
    }""")
    expect(page.locator(".sw-say")).to_contain_text("drawing has 2 rows")


def test_quick_keys_go_through_a_tours_screens_and_pages(visit):
    slow, quick = visit("/walkthrough?tour=first-tree"), visit("/walkthrough?tour=first-tree")
    for _ in range(9):
        quick.keyboard.press("ArrowRight")
    for _ in range(9):
        slow.keyboard.press("ArrowRight")
        settle(slow)
    assert "/impurity" in slow.url  # the tour began on /grow
    expect(quick).to_have_url(slow.url)
    expect(quick.get_by_role("button", name="Next")).to_be_hidden()
