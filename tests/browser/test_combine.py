from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from benchmarks.harness import settle
from tests.browser.direct import drawn


def params(page):
    return {name: value for name, (value,) in parse_qs(urlsplit(page.url).query).items()}


def test_editing_the_table_changes_the_winners_and_the_link(visit):
    page = visit("/combine?view=profile")
    sentence, sums = page.locator(".sw-say"), page.locator("[data-rule=sum]")
    expect(page.locator("[data-rule=borda-reciprocal]")).to_be_in_viewport(ratio=0.9)
    page.get_by_label("member 1, class1").click()
    page.keyboard.press("Control+A")
    for typed, leave in (("0.1", "Tab"), ("10%", "Tab"), ("4/5", "Enter")):
        page.keyboard.type(typed)
        page.keyboard.press(leave)
    expect(sums.locator("td")).to_have_text(["▲ class3", "0.8", "2", "2.2"])
    page.get_by_label("member 2, class1").fill("7")
    page.keyboard.press("Enter")
    expect(page.get_by_text("A probability is a number from 0 to 1")).to_be_visible()
    expect(page.get_by_label("member 2, class1")).to_have_value("7")
    page.get_by_label("member 2, class1").fill("0.3")
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowRight")
    expect(sentence).to_contain_text("Majority vote")
    page.get_by_role("button", name="Sum", exact=True).click()
    expect(sentence).to_contain_text("class3 wins, with 2.2 against 2")
    expect(page.locator(".sw-members td[data-lit]")).to_have_count(15)
    page.get_by_role("button", name="+ Member").click()
    expect(page.get_by_label("Weight of member 6")).to_have_value("0.2")
    settle(page)
    assert params(page)["probabilities"].startswith("0.1,0.1,0.8:0.3,0.5,0.2:")
    page.reload()
    expect(sums).to_contain_text("2.533")
    page.get_by_role("button", name="Reset").click()
    expect(sums).to_contain_text("1.91")


def test_a_disputed_row_of_the_opening_pool_opens_in_the_table(visit):
    page = visit("/combine?view=pool&data=wine&method=subspace&learner=naive-bayes&members=5&max-features=1")
    opener = page.get_by_role("button", name="Open row").nth(1)
    number = opener.locator("small").inner_text()
    opener.click()
    expect(page.locator(".sw-say")).to_contain_text(f"Row {number},")
    page.get_by_role("button", name="Edit these numbers").click()
    expect(page.get_by_label("Weight of 5. proline")).to_be_visible()
    expect(page.locator(".sw-say")).to_contain_text("The rules disagree")


def test_a_click_on_the_plane_opens_that_point(play):
    page = play("/combine?view=regions")
    plane = page.locator(".sw-plane-panel")
    box = plane.bounding_box()
    for across, down, winner in ((0.25, 0.1, "A"), (0.65, 0.82, "B")):
        plane.click(position={"x": across * box["width"], "y": down * box["height"]})
        expect(page.locator("[data-rule=product] td").first).to_contain_text(winner)
    drawn(page)
    assert float(params(page)["point"].split(",")[1]) < -0.5
    page.locator(".sw-thumbnails").get_by_role("button", name="Product").click()
    expect(page.locator(".sw-say")).to_contain_text("has no winner on")


def test_the_terms_of_a_stacked_score_fit_a_phone(play):
    page = play("/combine?view=stack&data=iris&step=6")
    page.set_viewport_size({"width": 390, "height": 800})
    drawn(page)
    weights = page.get_by_role("group", name="The learned weights")
    expect(weights).to_contain_text("×")
    assert weights.evaluate("table => table.scrollWidth - table.clientWidth") == 0
