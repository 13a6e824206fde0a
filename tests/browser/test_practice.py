import math
import re
import zipfile

from playwright.sync_api import expect

from benchmarks.harness import settle
from splitwood.cli import main


def answer(page, label, text):
    box = page.get_by_role("textbox", name=label)
    box.fill(text)
    box.press("Enter")
    settle(page)


def fetch(page, button):
    with page.expect_download() as started:
        page.get_by_role("button", name=button, exact=True).click()
    return started.value.path()


def test_a_slip_is_named_then_hinted_worked_and_opened_in_its_lesson(visit):
    page = visit("/practice?topic=entropy&seed=3")
    counts = [int(cell) for cell in page.locator(".sw-given td.r").all_inner_texts()]
    nats = -sum(n / sum(counts) * math.log(n / sum(counts)) for n in counts)
    bits, sentence = nats / math.log(2), page.locator(".sw-say")
    answer(page, "p(A)", f"{counts[0]}/{sum(counts)}")
    expect(sentence).to_contain_text("p(A) is right")
    answer(page, "H(S)", f"{nats:.3f}".replace(".", ","))
    expect(sentence).to_contain_text("H(S): Natural log")
    page.get_by_text("Hint", exact=True).click()
    expect(page.get_by_text("Hint for H(S)")).to_be_visible()
    page.get_by_text("Work this question").click()
    expect(page.locator(".katex-html")).to_contain_text(f"{bits:.3f}")
    settle(page)

    again = visit(page.url)
    expect(again.locator(".sw-say")).to_contain_text("H(S): Natural log")
    again.keyboard.press("ArrowRight")
    expect(again).to_have_url(re.compile(r"\?topic=entropy&seed=3&step=2$"))
    expect(again.get_by_role("textbox", name="H(S)")).to_have_value("")

    page.get_by_role("link", name="Open it in its lesson").click()
    expect(page).to_have_url(re.compile("/impurity"))
    expect(page.locator(".stMain")).to_contain_text(f"{bits:.3f}")


def test_typing_straight_through_with_tab_loses_nothing(visit):
    page = visit("/practice?topic=gini")
    page.get_by_role("textbox", name="Gini(S)").click()
    for text in ("0.111", "0.222", "0.333"):
        page.keyboard.type(text, delay=60)
        page.keyboard.press("Tab")
    expect(page).to_have_url(re.compile(r"a1=0\.111.*a2=0\.222.*a3=0\.333"))


def test_homework_downloads_and_prints_with_no_network(visit, browser, capsys):
    page = visit("/practice?topic=gain-ratio&seed=5&count=2")
    files = []
    for button, flags in (("Worksheet", []), ("Key", ["--key"])):
        main(["worksheet", "--topic", "gain-ratio", "--seed", "5", "--count", "2", *flags])
        files.append(fetch(page, button).read_text(encoding="utf-8"))
        assert files[-1] == capsys.readouterr().out

    page.get_by_text("A sheet for each student").click()
    settle(page)
    page.get_by_label("Names, one on each line").fill("Ana\nBo")
    page.get_by_role("button", name="Make the class set").click()
    expect(page.get_by_role("button", name="Download the zip")).to_be_visible()
    page.set_viewport_size({"width": 1366, "height": 900})  # a rerun, which must not take the zip away
    page.wait_for_timeout(500)
    settle(page)
    names = zipfile.ZipFile(fetch(page, "Download the zip")).namelist()
    assert {"sheets/001-Ana.html", "keys/002-Bo.html"} < set(names)
    assert "Ana" not in page.url

    with browser.new_context(offline=True, viewport={"width": 680, "height": 900}) as offline:  # 180 mm
        paper, requests = offline.new_page(), []
        paper.on("request", requests.append)
        paper.emulate_media(media="print")
        for html in files:
            paper.set_content(html)
            assert paper.pdf(format="A4").startswith(b"%PDF")
            assert paper.evaluate("document.documentElement.scrollWidth") <= 680
        top, bottom = (paper.locator("mfrac").first.locator("> *").nth(n).bounding_box() for n in (0, 1))
        assert top["y"] + top["height"] <= bottom["y"]  # the browser sets a fraction as one
        assert not requests
