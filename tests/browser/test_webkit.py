"""A short pass in Safari's engine: the app, an exported file, and a phone's ballot."""

from playwright.sync_api import expect

from lessons.export import walkthrough_file
from lessons.walkthrough import Slide, Walkthrough
from tests.browser.layout import TREE_FAULTS
from tests.browser.test_data import fruit
from tests.browser.webkit import ENTER

GLIDES_TO_THE_END = """(
  [...document.querySelectorAll('.sw-stepper button')].find((each) => each.textContent === 'Last').click(),
  document.getAnimations().some(({ effect }) => effect.target.matches('g.node'))
)"""


def test_the_app_steps_and_enter_goes_to_the_next_box(webkit, server):
    webkit.goto(f"{server.url}/practice?topic=gini")
    webkit.type(".sw-answer input", f"1/7{ENTER}")
    webkit.find(".sw-answer.wrong")
    assert (
        webkit.evaluate("[...document.querySelectorAll('.sw-answer input')].indexOf(document.activeElement)")
        == 1
    )


def test_a_file_plays_trees_charts_and_tables(webkit, tmp_path):
    slides = (
        Slide("grow", {"data": "play_tennis"}, "One", ""),
        Slide("boosting", {"data": "lihang_adaboost", "members": "3"}, "Two", ""),
    )
    (tmp_path / "w.html").write_text(walkthrough_file(Walkthrough("w", slides)), encoding="utf-8")
    webkit.goto((tmp_path / "w.html").as_uri())
    webkit.click(".sw-stepper button", "Next")
    webkit.find("[role=status]", "humidity")
    assert (
        webkit.wait_for("getComputedStyle(document.querySelector('dfn')).textDecorationLine") == "underline"
    )
    assert webkit.evaluate(GLIDES_TO_THE_END)
    webkit.wait_for("document.querySelectorAll('g.node').length === 8")
    webkit.wait_for(f"!({TREE_FAULTS})().length")
    webkit.click("nav button", "Continue")
    webkit.click("button", "Errors")
    webkit.find(".sw-chart-panel .main-svg")


def test_a_phone_votes_and_hears_the_answer(webkit, visit, server):
    teacher = visit("/room")
    teacher.get_by_role("button", name="Open a room").click()
    webkit.goto(teacher.locator(".sw-invitation a").inner_text(), width=450)
    teacher.goto(f"{server.url}/grow?data=play_tennis")
    teacher.get_by_role("button", name="Ask the room").click()
    webkit.click(".sw-ballot button", "outlook")
    expect(teacher.get_by_text("1 answered")).to_be_visible()
    teacher.keyboard.press("PageDown")
    webkit.find(".sw-ballot", "✓ Right")


def test_an_upload_goes_through_grow_prune_and_combine_with_a_room_open(webkit, browser, server, tmp_path):
    (tmp_path / "class.csv").write_text(fruit())
    webkit.goto(f"{server.url}/room")
    webkit.click("button", "Open a room")
    with browser.new_context() as context:
        phone = context.new_page()
        phone.goto(webkit.wait_for("document.querySelector('.sw-invitation a')?.textContent"))
        webkit.goto(f"{server.url}/data")
        webkit.upload(".stMain input[type=file]", tmp_path / "class.csv")
        webkit.find(".sw-say", "60 rows")
        for lesson, shown in [("grow", "girth"), ("prune", "girth"), ("combine", "plum")]:
            webkit.goto(f"{server.url}/{lesson}")
            if lesson == "grow":
                expect(phone.get_by_role("status")).to_contain_text("not shared")
                webkit.click("button", "Yes, show this table")
            webkit.find(".sw-player", shown)
            said = webkit.wait_for("document.querySelector('.sw-say').textContent")
            expect(phone.get_by_role("status")).to_have_text(said)
