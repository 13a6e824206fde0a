"""Work outlives its session, downloads hold what was just typed, and long jobs can be ended."""

import json
import re
from itertools import count

import psutil
from playwright.sync_api import expect

from benchmarks.classroom import HEAVIEST
from benchmarks.harness import serving, settle
from lessons.walkthrough import Slide, Walkthrough, save
from tests.browser.line import Line

STORED = (
    "[localStorage, sessionStorage].flatMap(Object.values).filter((text) => text.includes('files')).length"
)


def sentence(page):
    return page.locator(".sw-say")


def upload(page, feature):
    rows = "".join(f"{n},{'abab'[n // 3]}\n" for n in range(12))
    file = {"name": f"{feature}.csv", "mimeType": "text/csv", "buffer": f"{feature},kind\n{rows}".encode()}
    page.locator(".stMain input[type=file]").first.set_input_files(file)
    expect(sentence(page)).to_contain_text(f"{feature}.csv has 12 rows")
    settle(page)


def add_screen(page, title, screens):
    page.get_by_role("button", name="Share").click()
    page.get_by_role("tab", name="Walkthrough").click()
    page.get_by_role("textbox", name="Title").fill(title)
    page.get_by_role("button", name="Add this screen").click()
    expect(page.get_by_role("link", name=f"has {screens} screen")).to_be_visible()
    settle(page)
    page.keyboard.press("Escape")


def another_tab(page, address):
    tab = page.context.new_page()
    tab.goto(address)
    settle(tab)
    return tab


def test_work_outlives_a_reload_and_a_restart_on_plain_http(visit):
    with serving() as first:
        site = f"http://room.test:{first.port}"
        page = visit(f"{site}/data")
        assert not page.evaluate("isSecureContext")
        upload(page, "girth")
        page.get_by_role("link", name="Grow a tree").click()
        expect(page.locator(".sw-player")).to_contain_text("girth")
        add_screen(page, "The root", 1)
        page.get_by_role("button", name="Next").click()
        expect(page).to_have_url(re.compile("step=2"))
        second = sentence(page).inner_text()
        page.reload()
        expect(sentence(page)).to_have_text(second)
        page.get_by_role("button", name="Next").click()
        expect(sentence(page)).not_to_have_text(second)
        third = sentence(page).inner_text()
    with serving(port=first.port):
        expect(page.locator("[data-test-connection-state=CONNECTED]")).to_be_attached()
        settle(page)
        expect(sentence(page)).to_have_text(third)
        add_screen(page, "After the restart", 2)
        page.get_by_role("button", name="Share").click()
        page.get_by_role("tab", name="Link").click()
        page.get_by_role("button", name="Copy the link").click()
        page.get_by_role("tab", name="Walkthrough").click()
        page.get_by_role("textbox", name="Note").press("ControlOrMeta+v")
        expect(page.get_by_role("textbox", name="Note")).to_have_value(f"{site}/grow?data=own&step=3")
        page.goto(f"{site}/grow?data=own&tour=mine&stop=2")
        expect(page.locator(".sw-tour")).to_contain_text("2/2 · After the restart")


def test_tabs_have_their_own_tables_and_one_walkthrough(visit, server):
    first = visit("/data")
    upload(first, "girth")
    second = another_tab(first, f"{server.url}/data")
    expect(sentence(second)).to_contain_text("girth.csv")
    upload(second, "height")
    first.reload()
    expect(sentence(first)).to_contain_text("girth.csv")
    third = another_tab(first, f"{server.url}/data")
    expect(sentence(third)).to_contain_text("height.csv")
    second.get_by_role("button", name="Forget it").click()
    for tab in (second, third):
        expect(sentence(tab)).to_contain_text("Bring a table")
        tab.wait_for_function(f"{STORED} === 0")
    expect(sentence(first)).to_contain_text("girth.csv")
    for tab in (second, third):
        tab.goto(f"{server.url}/impurity")
    for screens, tab in enumerate((second, third, second), 1):
        add_screen(tab, f"Screen {screens}", screens)


def test_a_reload_and_a_new_tab_show_nothing_but_the_kept_table(visit, server):
    page = visit("/data")
    upload(page, "girth")
    for address, other in (("/data", "Bring a table"), ("/grow", "outlook")):
        tab, heard = page.context.new_page(), []
        tab.on("websocket", lambda socket, heard=heard: socket.on("framereceived", lambda m: heard.append(m)))
        tab.goto(server.url + address)
        expect(tab.locator(".sw-player")).to_contain_text("girth")
        assert other.encode() not in b"".join(heard)


def test_a_walkthroughs_clicks_and_notes_reach_their_own_screens(visit, server):
    def titles(tab):
        return tab.locator("[class*=st-key-slide-title-] input")

    def open_file(*names):
        file = save(Walkthrough("w", tuple(Slide("grow", {}, name, "") for name in names)))
        sent = {"name": "w.json", "mimeType": "application/json", "buffer": file}
        page.locator("input[type=file]").set_input_files(sent)
        expect(titles(page)).to_have_count(len(names))
        settle(page)

    page = visit("/walkthrough")
    open_file(*"abcd")
    other = another_tab(page, f"{server.url}/walkthrough")
    other.get_by_role("textbox", name="Note on screen 3").fill("On c")
    page.get_by_role("button", name="Remove").first.click()
    expect(titles(other)).to_have_count(3)
    page.mouse.down(click_count=2)  # the second of a pair, after the next screen has moved up
    page.mouse.up(click_count=2)
    other.keyboard.press("Tab")
    expect(page.get_by_role("textbox", name="Note on screen 2")).to_have_value("On c")
    expect(titles(page)).to_have_count(3)
    open_file("z")
    page.reload()
    page.get_by_role("button", name="Undo").click()
    expect(titles(page)).to_have_count(3)


def test_a_visitor_with_nothing_kept_pays_for_one_run(browser, server):
    with browser.new_page() as page:
        sent = []
        page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
        page.goto(server.url)
        settle(page)
        assert len(sent) == 1


def test_a_download_holds_what_has_just_been_typed(visit):
    line = Line()
    page = visit("/impurity", route=line.lay)
    add_screen(page, "Mixing", 1)
    page.goto(page.url.partition("/impurity")[0] + "/walkthrough")
    for box, text in (("Note on screen 1", "Ask first"), ("Title", "Week 3")):
        page.get_by_role("textbox", name=box, exact=True).fill(text)
        line.is_held = box == "Title"
        with page.expect_download() as download:
            page.get_by_role("button", name="Save").click()
            page.wait_for_timeout(800 * line.is_held)
            line.release()
        assert text in download.value.path().read_text()
    assert json.loads(download.value.path().read_text())["screens"][0]["note"] == "Ask first"


def test_a_job_ends_on_cancel_on_a_new_setting_and_with_its_tab(visit, server):
    def workers():
        return set(psutil.Process(server.process.pid).children())

    def ends_a_worker(act):
        expect(page.locator(".sw-job")).to_contain_text(re.compile(r"\d s"))
        before = workers()
        act()
        gone, _ = psutil.wait_procs(before, timeout=0)
        while not gone:
            gone, _ = psutil.wait_procs(before, timeout=0.2)
            assert next(tries) < 150

    tries = count()
    page = visit("/")
    page.goto(f"{server.url}/bagging?{HEAVIEST}")
    ends_a_worker(page.get_by_role("button", name="Cancel").click)
    expect(page.locator(".sw-failure")).to_contain_text("You cancelled")
    page.get_by_role("button", name="Start again").click()
    ends_a_worker(lambda: page.get_by_role("slider", name="Noise").press("ArrowLeft"))
    ends_a_worker(page.get_by_role("button", name="Cancel").click)
    expect(page).to_have_url(re.compile(r"noise=0\.9"))
    page.get_by_role("button", name="Start again").click()
    ends_a_worker(page.close)
