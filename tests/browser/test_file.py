"""An exported file, opened from the disk with no network."""

from playwright.sync_api import expect

from lessons.export import walkthrough_file
from lessons.walkthrough import Slide, Walkthrough


def test_a_walkthrough_plays_offline_and_says_what_it_cannot_do(browser, tmp_path):
    slides = (
        Slide("boosting", {"data": "lihang_adaboost", "members": "3"}, "<i>One</i>", "A note."),
        Slide("grow", {"data": "glass", "step": "last"}, "Two", ""),
    )
    (tmp_path / "w.html").write_text(walkthrough_file(Walkthrough("Both", slides)), encoding="utf-8")
    with browser.new_context(offline=True, viewport={"width": 1366, "height": 768}) as context:
        page, crashes = context.new_page(), []
        page.on("pageerror", crashes.append)
        page.goto((tmp_path / "w.html").as_uri())
        expect(page.get_by_text("<i>One</i>")).to_be_visible()
        page.get_by_role("button", name="Errors").click()
        expect(page.locator(".sw-chart-panel .main-svg").first).to_be_visible()
        page.get_by_role("button", name="Next").click()
        expect(page.get_by_role("status")).to_contain_text("α = 0.650")
        page.keyboard.press("PageDown")
        page.locator(".fold:not(.open)").first.dispatch_event("click")
        expect(page.get_by_text("That needs the live app.")).to_be_visible()
        page.reload()
        expect(page.get_by_text("2/2 · Two")).to_be_visible()
    assert not crashes


def test_continue_goes_through_the_beats_and_each_screen_asks_afresh(browser, tmp_path):
    slides = [Slide("impurity", {"counts": n, "reveal": "1"}, n, "Answer: so.") for n in ("7,7", "0,4")]
    (tmp_path / "w.html").write_text(walkthrough_file(Walkthrough("w", tuple(slides))), encoding="utf-8")
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto((tmp_path / "w.html").as_uri())
        onward = page.get_by_role("button", name="Continue")
        for slide in slides:
            if slide is not slides[0]:
                onward.click()
            expect(page.get_by_text(slide.title)).to_be_visible()
            expect(page.get_by_text("Answer: so.")).to_be_hidden()
            onward.click()
            expect(page.get_by_text("Answer: so.")).to_be_visible()
            expect(page.locator(".sw-formula").first).to_be_hidden()
            onward.click()
            expect(page.locator(".sw-formula").first).to_be_visible()
        expect(onward).to_be_disabled()


def test_a_long_export_shows_its_progress_and_can_be_cancelled(visit):
    page = visit("/bagging?data=moons&size=100&members=500")
    page.get_by_role("button", name="Share").click()
    page.get_by_role("tab", name="Export").click()
    page.get_by_role("button", name="HTML file").click()
    expect(page.locator(".sw-job")).to_contain_text("Making the file")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator(".sw-job")).to_have_count(0)
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_text("2 of 500")).to_be_visible()


def test_share_downloads_the_screen_at_its_step(visit, tmp_path):
    page = visit("/boosting?data=lihang_adaboost&members=3&below=tree")
    page.get_by_role("button", name="Next").click()
    page.get_by_role("button", name="Share").click()
    page.get_by_role("tab", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="HTML file").click()
    download.value.save_as(tmp_path / "screen.html")
    page.goto((tmp_path / "screen.html").as_uri())
    expect(page.get_by_text("Round 2 of 3")).to_be_visible()
