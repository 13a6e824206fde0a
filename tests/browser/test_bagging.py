import re
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from benchmarks.harness import settle


def test_members_join_and_the_screen_fits(visit):
    page = visit("/bagging")
    expect(page.locator(".sw-cells span")).to_have_count(150)
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".sw-say")).to_contain_text("the vote of 2")
    expect(page.locator(".js-plotly-plot").first).to_contain_text("Member 2")
    expect(page.locator(".sw-tree .node").first).to_be_visible()
    expect(page).to_have_url(re.compile("step=2"))
    assert page.locator(".stMain").evaluate("main => main.scrollHeight - main.clientHeight") == 0
    page.get_by_text("Why it works").click()
    expect(page.locator(".sw-say")).to_contain_text("Voting takes the error of full trees")


def test_a_link_carries_the_pool_on(visit):
    page = visit("/bagging?data=iris&method=forest&members=7&seed=3")
    page.get_by_role("link", name="Combine these").click()
    expect(page.locator(".sw-title")).to_have_text("Combine members")
    settle(page)
    carried = {"data": ["iris"], "method": ["forest"], "members": ["7"], "seed": ["3"]}
    assert parse_qs(urlsplit(page.url).query).items() >= carried.items()
