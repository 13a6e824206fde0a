import re

from playwright.sync_api import expect


def test_the_matrix_follows_a_threshold_while_it_is_dragged(play):
    page = play("/evaluate?data=rare&size=1200&step=3")
    found, alarms = (page.locator(f".sw-outcomes [data-slot={kind}]") for kind in ("tp", "fp"))
    strip = page.locator(".sw-plane-panel").first.bounding_box()
    page.mouse.move(strip["x"] + strip["width"] / 2, strip["y"] + 80)
    page.mouse.down()
    page.mouse.move(strip["x"] + strip["width"], strip["y"] + 80)
    expect(found).to_have_text("0")
    page.mouse.move(strip["x"], strip["y"] + 80)
    expect(alarms).to_have_text("285")
    expect(page.locator(".sw-say")).to_contain_text("15 of 15")
    assert "threshold" not in page.url
    page.mouse.up()
    expect(page).to_have_url(re.compile("threshold=0(&|$)"))
    page.locator("span[data-slot=fp]").first.hover()
    expect(page.locator(".sw-outcomes td[data-lit]")).to_contain_text("285")


def test_the_scoreboard_fills_at_one_click(play):
    page = play("/evaluate?view=scoreboard&data=iris&members=3")
    page.get_by_role("button", name="Score them all").click()
    expect(page.locator(".sw-standings a")).to_have_count(7)


def test_the_line_and_the_point_go_to_a_typed_threshold(play):
    drawn = "[...document.querySelectorAll('.sw-plane-panel canvas')].map((each) => each.toDataURL()).join()"
    page = play("/evaluate?data=rare&size=1200&model=linear&threshold=0.16&step=3")
    at_first = page.evaluate(drawn)
    for typed, is_back in (("0.5", False), ("0.16", True)):
        page.get_by_role("textbox", name="Threshold").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator(".sw-say")).to_contain_text(f"score of {typed} up")
        page.wait_for_function(
            f"(first) => ({drawn} === first) === {str(is_back).lower()}", arg=at_first, timeout=5000
        )
