import re

from playwright.sync_api import expect

from benchmarks.harness import settle


def test_li_hang_by_clicks(visit):
    page = visit("/boosting?data=lihang_adaboost")
    expect(page.locator(".sw-say")).to_contain_text("α = 0.424")
    first_of_class = page.locator(".st-key-planes .scatterlayer .point").first
    first_of_class.hover(force=True)
    first_of_class.click(force=True)
    expect(page).to_have_url(re.compile("row=4"))
    settle(page)
    page.get_by_role("button", name="Last").click()
    expect(page.locator(".sw-say")).to_contain_text("α = 0.752")
    expect(page.locator(".sw-table .marked")).to_have_text(re.compile(r"^40\.1667right0\.1019"))
    expect(page.locator(".katex-display")).to_have_count(6)
    expect(page.locator(".katex-error")).to_have_count(0)
    assert page.locator(".stMain").evaluate("main => main.scrollHeight - main.clientHeight") == 0
