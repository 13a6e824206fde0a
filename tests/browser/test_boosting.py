import re

from playwright.sync_api import expect

from tests.browser.direct import drawn


def test_li_hang_by_clicks(play):
    page = play("/boosting?data=lihang_adaboost")
    expect(page.locator(".sw-say")).to_contain_text("α = 0.424")
    plane = page.locator(".sw-plane-panel").first
    size = plane.bounding_box()
    row_4 = {"x": 0.38 * size["width"], "y": 0.66 * size["height"]}  # at x = 3, in the lower class
    plane.hover(position=row_4)
    expect(page.locator("tr[data-lit]")).to_have_attribute("data-value", "4")
    plane.click(position=row_4)
    expect(page).to_have_url(re.compile("row=4"))
    drawn(page)
    page.get_by_role("button", name="Last").click()
    expect(page.locator(".sw-say")).to_contain_text("α = 0.752")
    expect(page.locator(".sw-table .marked")).to_have_text(re.compile(r"^40\.1667right0\.1019"))
    expect(page.locator(".sw-formula:has(math)")).to_have_count(6)
    assert page.locator(".stMain").evaluate("main => main.scrollHeight - main.clientHeight") == 0
