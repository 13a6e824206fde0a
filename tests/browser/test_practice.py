import io
import math
import re
import zipfile

from playwright.sync_api import expect
from pypdf import PdfReader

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
    counts = [int(cell) for cell in page.locator(".sw-table td.r").all_inner_texts()]
    nats = -sum(n / sum(counts) * math.log(n / sum(counts)) for n in counts)
    bits, sentence = nats / math.log(2), page.locator(".sw-say")
    answer(page, "p(A)", f"{counts[0]}/{sum(counts)}")
    expect(sentence).to_contain_text("p(A) is right")
    answer(page, "H(S)", f"{nats:.3f}".replace(".", ","))
    expect(sentence).to_contain_text("H(S): Natural log")
    page.get_by_text("Hint", exact=True).click()
    expect(page.get_by_text("Hint for H(S)")).to_be_visible()
    page.get_by_text("Work this question").click()
    expect(page.locator(".sw-formula")).to_contain_text(f"{bits:.3f}")
    settle(page)

    again = visit(page.url)
    expect(again.locator(".sw-say")).to_contain_text("H(S): Natural log")
    again.keyboard.press("ArrowRight")
    expect(again).to_have_url(re.compile(r"\?topic=entropy&seed=3&step=2$"))
    expect(again.get_by_role("textbox", name="H(S)")).to_have_value("")

    page.get_by_role("link", name="Open it in its lesson").click()
    expect(page).to_have_url(re.compile("/impurity"))
    expect(page.locator(".stMain")).to_contain_text(f"{bits:.3f}")


def test_typing_straight_through_with_tab_and_enter_loses_nothing(visit):
    page = visit("/practice?topic=gini")
    page.get_by_role("textbox", name="Gini(S)").click()
    for text, key in (("0.111", "Tab"), ("0.222", "Enter"), ("0.333", "Enter"), ("0.444", "Tab")):
        page.keyboard.type(text, delay=40)
        page.keyboard.press(key)
    expect(page).to_have_url(re.compile(r"a1=0\.111.*a2=0\.222.*a3=0\.333.*a4=0\.444"))
    expect(page.get_by_role("textbox", name="Gini decrease")).to_be_focused()
    expect(page.get_by_role("textbox", name="Gini(left)")).to_have_value("0.222")


def test_a_fold_opens_and_closes_at_once_so_that_no_button_moves_from_under_a_click(visit):
    heights = """async (fold) => {
      fold.querySelector('summary').click();
      const seen = new Set();
      for (let frame = 0; frame < 10; frame++) {
        await new Promise(requestAnimationFrame);
        seen.add(fold.offsetHeight);
      }
      return [...seen];
    }"""
    fold = visit("/homework").locator("details", has_text="For Moodle or Canvas")
    (opened,), (closed,) = fold.evaluate(heights), fold.evaluate(heights)
    assert opened > 3 * closed


def test_homework_downloads_and_prints_with_no_network(visit, browser, capsys):
    page = visit("/practice?topic=gain-ratio&also=pruning&count=2")
    page.get_by_role("spinbutton", name="Seed").fill("5")  # and no Enter: the next thing is the click
    files = []
    for button, flags in (("Worksheet", []), ("Key", ["--key"])):
        main(["worksheet", "--topic", "gain-ratio,pruning", "--seed", "5", "--count", "2", *flags])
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
    archive = zipfile.ZipFile(fetch(page, "Download the zip"))
    assert {"sheets/001-Ana.html", "keys/002-Bo.html"} < set(archive.namelist())
    assert "Ana" not in page.url
    files.append(archive.read("all-sheets.html").decode())

    page.get_by_text("For Moodle or Canvas").click()
    page.get_by_role("button", name="Make the questions").click()
    assert fetch(page, "Download for Moodle").read_text(encoding="utf-8").count('"cloze"') == 40

    with browser.new_context(offline=True, viewport={"width": 680, "height": 900}) as offline:  # 180 mm
        paper, requests = offline.new_page(), []
        paper.on("request", requests.append)
        paper.emulate_media(media="print")
        for html in files:
            paper.set_content(html)
            pages = [each.extract_text() for each in PdfReader(io.BytesIO(paper.pdf(format="A4"))).pages]
            assert len(pages) > html.count("<article>")
            assert all(re.search(r"Sheet\s+[0-9A-F]{6}", text) for text in pages)
            assert paper.evaluate("document.documentElement.scrollWidth") <= 680
        assert all(re.search(r"\b(Ana|Bo)\b", text) for text in pages)
        paper.set_content(files[1])
        top, bottom = (paper.locator("mfrac").first.locator("> *").nth(n).bounding_box() for n in (0, 1))
        assert top["y"] + top["height"] <= bottom["y"]  # the browser sets a fraction as one
        assert not requests
