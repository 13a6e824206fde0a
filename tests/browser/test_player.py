"""The player in its Streamlit host: steps with no server, actions on a slow one, links, beats and panels."""

import re
from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.browser.line import Line


def test_steps_at_hand_need_no_server_and_others_say_what_they_wait_for(visit):
    line = Line()
    page = visit("/boosting?members=200", route=line.lay)
    said = page.get_by_role("status")
    page.keyboard.press("PageDown")
    expect(said).to_contain_text("Member 2 ")
    line.is_held = True
    page.keyboard.press("PageUp")
    expect(said).to_contain_text("Member 1 ")
    page.get_by_role("slider", name="Round").fill("150")
    expect(page.locator(".sw-waiting")).to_contain_text("round 150")
    line.release()
    expect(said).to_contain_text("Member 150 ")
    expect(page).to_have_url(re.compile(r"\?members=200&step=150$"))


def test_actions_on_a_slow_server_all_count_in_order(visit):
    line = Line()
    page = visit("/boosting?data=lihang_adaboost", route=line.lay)
    line.is_held = True
    page.locator("tr[data-value='4']").click()
    page.get_by_role("button", name="Next").click()
    page.locator("tr[data-value='7']").click()
    expect(page.locator(".sw-waiting")).to_contain_text("your last change")
    line.release()
    expect(page).to_have_url(re.compile(r"row=7&step=2$"))
    expect(page.get_by_role("heading", name="Row 7")).to_be_visible()


def test_the_form_share_and_the_menu_know_the_step_on_screen(visit):
    page = visit("/boosting?members=5")
    for _ in range(2):
        page.keyboard.press("PageDown")
    page.get_by_text("The tree", exact=True).click()
    expect(page).to_have_url(re.compile(r"below=tree&step=3$"))
    page.keyboard.press("PageDown")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_test_id("stPopoverBody")).to_contain_text("step=4")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Last").click()
    page.get_by_role("spinbutton", name="Rounds").fill("7")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Member 7 ")
    page.go_back()
    expect(page.get_by_role("status")).to_contain_text("Member 5 ")
    expect(page.get_by_role("spinbutton", name="Rounds")).to_have_value("5")


def test_the_fold_is_filled_when_it_opens_and_undoes_no_change_before_it(visit):
    page = visit("/boosting?members=5")
    fold = page.locator("details", has_text="More settings")
    expect(fold.locator("input")).to_have_count(0)
    page.keyboard.press("PageDown")
    # The news of the step and of the fold then leave in one message, which runs only the player's fragment.
    fold.locator("summary").dispatch_event("click")
    expect(fold.locator("input").first).to_be_attached()
    page.get_by_text("The tree", exact=True).click()
    fold.locator("summary").click()
    expect(fold.locator("input")).to_have_count(0)
    fold.locator("summary").click()
    page.get_by_role("spinbutton", name="Rounds").fill("7")
    page.keyboard.press("Enter")
    expect(page.locator(".sw-track")).to_contain_text("of 7")
    expect(page).to_have_url(re.compile("below=tree"))
    expect(fold.locator(".stElementContainer").first).to_be_visible()


def test_a_panel_enlarges_and_is_saved_with_its_legend(play):
    page = play("/boosting?data=iris&members=3")
    plane = page.locator(".sw-plane-panel").first
    plane.hover()
    files = {}
    for kind in ("SVG", "PNG"):
        with page.expect_download() as download:
            page.get_by_role("button", name=f"Save this panel as {kind}").click()
        files[kind] = download.value.path().read_bytes()
    words = set(ElementTree.fromstring(files["SVG"]).itertext())
    assert {"Before: member 1", "petal_width_cm", "setosa", "virginica"} <= words
    assert files["PNG"].startswith(b"\x89PNG")
    page.get_by_role("button", name="Enlarge").click()
    assert plane.bounding_box()["width"] == page.locator(".sw-stage").bounding_box()["width"]
    page.keyboard.press("Escape")
    expect(page.locator(".sw-formula").first).to_be_visible()
