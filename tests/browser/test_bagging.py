import re
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from benchmarks.harness import settle
from tests.browser.direct import drawn


def test_members_join_and_a_link_carries_the_pool_on(visit):
    page = visit("/bagging?method=forest&members=7&seed=3")
    expect(page.locator(".sw-cells span")).to_have_count(150)
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".sw-say")).to_contain_text("the vote of 2")
    expect(page).to_have_url(re.compile("step=2"))
    page.get_by_role("button", name="Its tree").click()
    expect(page.locator(".sw-tree-panel .node").first).to_be_visible()
    assert page.locator(".stMain").evaluate("main => main.scrollHeight - main.clientHeight") == 0
    page.get_by_text("Why it works").click()
    expect(page.locator(".sw-say")).to_contain_text("Voting takes the error of full trees")
    page.get_by_role("link", name="Combine these").click()
    expect(page.locator(".sw-title")).to_have_text("Combine members")
    settle(page)
    carried = {"data": ["moons"], "method": ["forest"], "members": ["7"], "seed": ["3"]}
    assert parse_qs(urlsplit(page.url).query).items() >= carried.items()


def test_one_members_tree_does_not_glide_into_the_next(play):
    page = play("/bagging", moves=True, looks_ahead=True)
    page.get_by_role("button", name="Its tree").click()
    drawn(page)
    page.wait_for_function("played.player.reel.frames.has(1)")
    before = page.locator(".sw-tree-panel").text_content()
    moving = page.get_by_role("button", name="Next").evaluate("""async (next) => {
      next.click();
      await null;
      return document.querySelector('.sw-tree-panel').getAnimations({ subtree: true }).length;
    }""")
    assert page.locator(".sw-tree-panel").text_content() != before
    assert moving == 0
