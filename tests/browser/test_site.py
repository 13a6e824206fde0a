"""The live site, as a visitor uses it. Starting Python takes seconds, so a test is a whole visit."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.site import PATH

PRICES = "price;kind\n950;cheap\n1.200;dear"
TABLE = "sky;wind;play\nsun;weak;yes\nsun;strong;no\nrain;weak;yes\nrain;strong;no\n"


def go_to(page, section, title):
    page.locator(".sw-site-menu").get_by_text(section, exact=True).click()
    page.locator(".sw-site-menu").get_by_role("link", name=title).click()
    expect(page).to_have_title(re.compile(title))


def starts(site):
    return sum(path.endswith("worker.js") for path in site.asked)


def test_recorded_screens_play_with_no_python(site):
    page = site()
    page.locator("main").get_by_role("link", name="Grow a tree").click()
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("status")).to_contain_text("humidity separates")
    expect(page).to_have_url(f"{site.url}grow.html?step=2")
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("humidity separates")
    page.goto(f"{site.url}walkthrough.html?tour=first-tree&stop=2")
    page.get_by_role("button", name="Previous").click()
    expect(page.locator(".sw-tour")).to_contain_text("1/13")
    page.reload()
    expect(page.locator(".sw-tour")).to_contain_text("1/13")
    page.goto(site.url)
    page.get_by_role("link", name="Week one").click()
    expect(page.get_by_role("status")).to_contain_text("these 150 rows")
    assert not starts(site)


def test_a_visit_starts_python_once_and_does_what_was_asked_meanwhile(site):
    page = site("grow.html")
    page.get_by_label("Data", exact=True).select_option("iris")
    page.get_by_label("Greatest depth").fill("1")
    page.get_by_role("button", name="CART").click()
    expect(page.locator(".sw-python")).to_contain_text("Python")
    expect(page).to_have_url(f"{site.url}grow.html?data=iris&depth=1&algorithm=cart")
    expect(page.get_by_role("status")).to_contain_text("0.667")  # the Gini of three equal classes
    go_to(page, "Trees", "Prune a tree")
    expect(page.get_by_label("Data", exact=True)).to_have_value("iris")
    page.go_back()
    expect(page.get_by_label("Greatest depth")).to_have_value("1")

    page.get_by_role("button", name="Present").click()
    page.get_by_role("link", name="A live room needs the app").click()
    expect(page.get_by_role("status")).to_contain_text("needs the app")
    go_to(page, "Ensembles", "Combine members")
    page.get_by_role("button", name="Stacking").click()
    expect(page.locator(".sw-notices")).to_contain_text("scikit-learn's, which does not run in a browser")
    page.get_by_role("link", name="Open this view on trees").click()
    expect(page).to_have_url(re.compile("algorithms=tree"))
    expect(page.locator(".sw-notices")).to_be_empty()

    go_to(page, "Course", "Practice problems")
    page.locator(".sw-answer input").first.fill("12345")
    page.keyboard.press("Enter")
    expect(page.locator(".sw-answer.wrong")).to_have_count(1)
    assert starts(site) == 1


def test_an_opening_example_stays_in_its_lesson(site):
    page = site("prune.html")
    page.get_by_role("button", name="Cut by hand").click()
    expect(page).to_have_url(re.compile("data=moons.*view=hand"))
    go_to(page, "Trees", "Grow a tree")
    expect(page.get_by_label("Data", exact=True)).to_have_value("play_tennis")


def test_an_own_table_stays_on_the_device_and_outlives_a_reload(site):
    page = site("data.html")
    file = {"name": "days.csv", "mimeType": "text/csv", "buffer": TABLE.encode("utf-16")}
    page.locator("input[data-action=file]").set_input_files(file)
    expect(page.get_by_role("status")).to_contain_text("4 rows")
    go_to(page, "Trees", "Grow a tree")
    page.reload()
    expect(page.get_by_role("status")).to_contain_text("wind separates these 4 rows")
    page.get_by_role("button", name="Next").click()
    page.get_by_role("button", name="Share").click()
    page.get_by_role("button", name="Copy with my table in it").click()
    link = page.get_by_role("textbox", name="Link").input_value()
    assert re.fullmatch(rf"{site.url}grow\.html\?data=link&table=[\w-]+&step=2", link)
    assert not [path for path in site.asked if "table" in path or "days" in path]

    page.keyboard.press("Escape")
    go_to(page, "Your data", "Load a table")
    page.locator("input[data-action=file]").set_input_files(Path(__file__).parents[1] / "data/files/book.ods")
    expect(page.get_by_role("status")).to_contain_text("book.ods has")
    page.locator("textarea[data-action=paste]").fill(PRICES)
    page.get_by_role("button", name="Read it").click()
    page.get_by_label("Decimal mark").select_option("comma")
    expect(page.get_by_role("group", name="Columns")).to_contain_text("1200")
    expect(page.locator("textarea[data-action=paste]")).to_have_value(PRICES)
    page.get_by_role("button", name="Back to days.csv").click()
    page.locator("input[data-action=test]").set_input_files(file)
    page.get_by_label("Target", exact=True).select_option("wind")
    expect(page.get_by_role("status")).to_contain_text("4 to test on. Lessons will predict wind")


def test_long_work_can_be_cancelled_and_the_lesson_goes_on(site):
    link = "prune.html?view=cross-validation&data=moons&size=2200&folds=2200&noise=1&tune=min-leaf"
    noting = "Worker = class extends Worker { constructor(...all) { super(...all); window.first ??= this; } }"
    page = site(link, before=lambda page: page.add_init_script(noting))
    expect(page.locator(".sw-python progress[value]:visible")).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Cut by hand").click()
    page.evaluate("first.dispatchEvent(new Event('error'))")  # as the ended one may, a little later
    expect(page).to_have_url(re.compile(r"size=80.*view=hand"))


def refuse_downloads(page):
    page.context.route("**/numpy.bin", lambda route: route.abort())


def lack_webassembly(page):
    page.add_init_script("delete window.WebAssembly")


def run_out_of_memory(page):
    crash = "postMessage({ isReady: true }); onmessage = ({ data }) => data.setup || new Array(2 ** 40)"
    page.context.route(
        "**/worker.js", lambda route: route.fulfill(body=crash, content_type="text/javascript")
    )


@pytest.mark.parametrize(
    ("before", "message"),
    [
        (refuse_downloads, "could not be downloaded"),
        (lack_webassembly, "cannot run Python"),
        (run_out_of_memory, "out of memory"),
        (None, "Opened as files"),
    ],
)
def test_without_python_it_says_why_and_the_recorded_steps_play(site, site_folder, before, message):
    page = site("grow.html" if before else (site_folder / PATH / "grow.html").as_uri(), before)
    page.get_by_label("Data", exact=True).select_option("iris")
    expect(page.get_by_role("alert")).to_contain_text(message)
    expect(page.get_by_label("Data", exact=True)).to_have_value("play_tennis")
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("status")).to_contain_text("humidity separates")
    go_to(page, "Trees", "Prune a tree")
    expect(page.locator("g.node").first).to_be_visible()


def test_webkit_runs_a_links_settings(webkit, site):
    webkit.goto(f"{site.url}grow.html?data=iris&algorithm=cart")
    webkit.find("[role=status]", "0.667")
