"""Links, keys, projector mode, exports, walkthroughs and tours."""

import json
import re
from xml.etree import ElementTree

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.harness import settle
from lessons.contents import LESSONS, TITLES
from lessons.walkthrough import tours
from tests.browser.direct import drawn
from tests.browser.layout import layout_faults

STEPPING = [name for name in LESSONS if name != "practice"]


def sentence(page):
    return page.locator(".sw-say")


def overflow(page):
    return page.evaluate(
        "(main => [main.scrollWidth - main.clientWidth, "
        "main.scrollHeight - main.clientHeight])(document.querySelector('.stMain'))"
    )


def share(page, tab):
    page.get_by_role("button", name="Share").click()
    page.get_by_role("tab", name=tab).click()


def serious_faults(page):
    """In our own markup: Streamlit's widgets are not ours to mend."""
    ours = {"include": [[".stHtml"], [".sw-player"], [".stImage"]]}
    axe = Axe("null" if page.evaluate("'axe' in window") else AXE_SCRIPT)
    violations = axe.run(page, context=ours).response["violations"]
    return [
        (v["id"], v["nodes"][0]["html"][:200]) for v in violations if v["impact"] in ("serious", "critical")
    ]


def step_by_keyboard(page, wait):
    """Gives the second step's sentence and link."""
    first = sentence(page).inner_text()
    for forth, back in (("PageDown", "PageUp"), ("ArrowRight", "ArrowLeft")):
        page.keyboard.press(forth)
        expect(sentence(page)).not_to_have_text(first)
        wait(page)
        second, link = sentence(page).inner_text(), page.url
        page.keyboard.press(back)
        expect(sentence(page)).to_have_text(first)
    return second, "/" + link.rpartition("/")[2]


@pytest.mark.parametrize("name", STEPPING)
def test_a_lesson_steps_by_keyboard_reopens_from_its_link_and_fits_a_projector(play, name):
    page = play(f"/{name}", moves=True)
    assert overflow(page) == [0, 0]
    assert serious_faults(page) == []
    second, link = step_by_keyboard(page, drawn)
    reopened = play(f"{link}&projector=1", "projected")
    expect(sentence(reopened)).to_have_text(second)
    assert overflow(reopened) == [0, 0]
    assert serious_faults(reopened) == []
    reopened.set_viewport_size({"width": 390, "height": 800})
    drawn(reopened)
    assert overflow(reopened)[0] == 0


def test_the_server_reopens_a_step_from_its_link_with_no_sidebar_on_a_projector(visit):
    second, link = step_by_keyboard(visit("/combine"), settle)
    reopened = visit(f"{link}&projector=1")
    expect(sentence(reopened)).to_have_text(second)
    expect(reopened.locator(".stSidebar")).to_be_hidden()


@pytest.mark.parametrize("name", [name for name in TITLES if name not in STEPPING])
def test_the_other_pages_have_no_serious_access_fault(visit, name):
    assert serious_faults(visit("/" + name.replace("home", ""))) == []


def test_keys_do_not_step_while_typing(visit):
    page = visit("/grow?step=2")
    page.get_by_role("spinbutton", name="Greatest depth").click()
    page.keyboard.press("ArrowRight")
    settle(page)
    assert page.url.endswith("step=2")


def test_data_follows_the_visitor_and_the_back_button_works(visit):
    page = visit("/grow?data=iris")
    page.get_by_role("button", name="Next").click()
    expect(page).to_have_url(re.compile("step=2"))
    page.go_back()
    expect(sentence(page)).to_contain_text("150 rows")
    page.get_by_role("button", name="Trees").click()
    page.get_by_role("menuitem", name="Prune a tree").click()
    expect(page).to_have_url(re.compile(r"/prune\?data=iris"))


def test_share_gives_a_locked_link_that_works_in_a_course_sites_frame(visit, tmp_path):
    page = visit("/grow?data=restaurant&step=3")
    words = sentence(page).inner_text()
    share(page, "Link")
    page.get_by_text("Locked", exact=True).click()
    expect(page.locator(".stCode").first).to_contain_text("controls=locked")
    expect(page.get_by_alt_text("QR code of the link")).to_be_visible()
    link = page.locator(".stCode code").first.inner_text()
    (site := tmp_path / "course.html").write_text(
        f'<iframe src="{link}&embed=true" width="1300" height="720"></iframe>'
    )
    page.goto(site.as_uri())
    frame = page.frame_locator("iframe")
    expect(frame.locator(".sw-say")).to_have_text(words)
    expect(frame.get_by_role("spinbutton", name="Greatest depth")).to_be_disabled()
    frame.get_by_role("button", name="Next").click()
    expect(frame.locator(".sw-say")).not_to_have_text(words)


def test_exports(visit):
    page = visit("/grow")
    share(page, "Export")
    files = {}
    for label in ("Tree as SVG", "Tree as PNG", "Tree as DOT", "Step as LaTeX", "Step as Markdown"):
        with page.expect_download() as download:
            page.get_by_role("button", name=label).click()
        files[label.split()[-1]] = download.value.path().read_bytes()
    assert (
        len(ElementTree.fromstring(files["SVG"]).findall(".//*[@data-node]"))
        == files["DOT"].count(b"->") + 1
        == 4
    )
    assert files["PNG"].startswith(b"\x89PNG")
    assert rb"\begin{align*}" in files["LaTeX"] and b"= 0.247\n$$" in files["Markdown"]


def test_record_save_and_replay_a_walkthrough(visit, tmp_path):
    page = visit("/grow")
    for title in ("The root", "Sunny days"):
        share(page, "Walkthrough")
        page.get_by_role("textbox", name="Title").fill(title)
        page.get_by_role("textbox", name="Note").fill(f"<b>{title}</b>")
        page.get_by_role("button", name="Add this screen").click()
        settle(page)
        if title == "The root":
            page.keyboard.press("Escape")
            page.get_by_role("button", name="Next").click()
            settle(page)
    page.get_by_role("link", name="has 2 screens").click()
    page.get_by_role("button", name="Down", exact=True).first.click()
    settle(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    download.value.save_as(file := tmp_path / "lecture.json")

    page = visit("/walkthrough")
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("button", name="Remove", exact=True)).to_have_count(2)
    (newer := tmp_path / "newer.json").write_text(json.dumps(json.loads(file.read_text()) | {"version": 3}))
    settle(page)  # the box that took the last file is being replaced
    page.locator("input[type=file]").set_input_files(newer)
    expect(page.locator(".stAlert")).to_contain_text("format version 3")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator(".sw-tour")).to_contain_text("1/2 · Sunny days <b>Sunny days</b>")
    expect(sentence(page)).to_contain_text("humidity")
    page.keyboard.press("PageDown")
    expect(sentence(page)).to_contain_text("outlook")


@pytest.mark.parametrize("name", ["first-tree", "id-column"])
def test_a_tour_plays_to_its_end(visit, name):
    """One goes from lesson to lesson, and one brings its own table. The layout's tests show all screens."""
    page, slides = visit(f"/walkthrough?tour={name}"), tours()[name].slides
    onward = page.get_by_role("button", name="Continue")
    for place, slide in enumerate(slides, 1):
        expect(page.locator(".sw-tour")).to_contain_text(f"{place}/{len(slides)} · {slide.title}")
        settle(page)
        answer = page.locator(".sw-text .sw-after-guess")
        if "reveal" in slide.settings:
            expect(page.locator(".sw-guesses button").first).to_be_visible()
            expect(answer).to_be_hidden()
            assert layout_faults(page) == [], slide.title
            onward.click()
            expect(answer).to_be_visible()
        if page.locator(".sw-unfinished").count():
            page.keyboard.press("PageDown")
        settle(page)
        assert layout_faults(page) == [], slide.title
        if place < len(slides):
            onward.click()
    expect(onward).to_be_hidden()
    page.get_by_role("button", name="Finish", exact=True).click()
    expect(page.get_by_text("You will be able to")).to_be_visible()


def menu(page, section, title):
    page.get_by_test_id("stTopNavSection").filter(has_text=section).click()
    page.get_by_role("menuitem", name=title).click()
    expect(page.locator(".stMain h1")).to_have_text(title)
    settle(page)


@pytest.mark.parametrize(
    ("step", "keys", "reached"),
    [("1", ["PageDown", "PageDown", "PageUp"], 2), ("last", ["PageUp", "PageUp", "PageDown"], 8)],
)
def test_a_press_counts_though_its_button_is_not_enabled_yet(play, step, keys, reached):
    page = play(f"/grow?step={step}", looks_ahead=True)
    page.evaluate(
        """(keys) => keys.forEach(
            (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true })))""",
        keys,
    )
    drawn(page)
    expect(page.get_by_role("slider", name="Step")).to_have_value(str(reached))


def test_every_quick_press_counts(play):
    page = play("/grow", looks_ahead=True)
    for key in ["PageDown"] * 6 + ["PageUp"]:
        page.keyboard.press(key)
    expect(page.locator(".sw-track")).to_contain_text("Step 6 of 9")


def test_one_back_undoes_a_move_by_the_menu(visit):
    page = visit("/grow?data=iris&view=use")
    before = page.url
    menu(page, "Trees", "Prune a tree")
    page.go_back()
    expect(sentence(page)).to_contain_text("The tree predicts setosa")
    assert page.url == before


def test_settings_survive_projector_mode(visit):
    page = visit("/prune?data=iris&method=error-based&projector=1")
    page.get_by_role("button", name="Present").click()
    page.get_by_text("Projector mode").click()
    expect(page.get_by_role("combobox", name="Data")).to_be_visible()
    settle(page)
    page.keyboard.press("Escape")
    settle(page)
    page.get_by_role("button", name="Next").click()
    expect(page).to_have_url(re.compile(r"\?data=iris&method=error-based&step=2$"))


def test_the_menu_opens_a_lesson_without_the_tour_that_was_left(visit):
    page = visit("/walkthrough?tour=overfitting")
    expect(page.locator(".sw-tour")).to_be_visible()
    menu(page, "Trees", "Grow a tree")
    menu(page, "Trees", "Stop early")
    assert page.url.endswith("/stop")


def test_on_a_phone_no_panel_scrolls_or_gapes(visit):
    page = visit("/practice", viewport={"width": 390, "height": 800})
    expect(page.get_by_role("textbox").first).to_be_in_viewport()
