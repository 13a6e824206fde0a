import csv
import io

import pytest
from playwright.sync_api import expect

from benchmarks.harness import settle

COLUMN = 'size "in"'
NAMES = ["<5", "R&D", "a\\", "$$$", "[x]", "<b>x</b>"]


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def fruit(feature="girth", rows=60):
    return as_csv(
        [
            (feature, "mass", "kind"),
            *((n % 10 + 0.5, n % 7, "fig" if n % 10 < 5 else "plum") for n in range(rows)),
        ]
    )


def sentence(page):
    return page.locator(".sw-say")


def upload(page, text, then, name="class.csv"):
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    page.locator(".stMain input[type=file]").first.set_input_files(file)
    expect(sentence(page)).to_contain_text(then)
    settle(page)


def follow(page, title, section=None):
    """Go on within the session, by a link on the page or in the menu."""
    if section:
        page.get_by_test_id("stTopNavSection").filter(has_text=section).click()
    page.get_by_role("menuitem" if section else "link", name=title).click()
    expect(page.locator(".stMain h1").first).to_have_text(title)
    settle(page)


def pick(page, label, option):
    settle(page)
    page.get_by_role("combobox", name=label).scroll_into_view_if_needed()
    settle(page)  # scrolling closes the list
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def saved(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path().read_text(encoding="utf-8-sig")


def test_an_upload_goes_through_grow_prune_and_combine_with_a_room_open(visit, server):
    page = visit("/room")
    page.get_by_role("button", name="Open a room").click()
    phone = page.context.new_page()
    phone.goto(page.locator(".sw-invitation a").inner_text())
    page.goto(f"{server.url}/data")
    upload(page, fruit(), "60 rows")
    for title, shown in [
        ("Grow a tree", "girth"),
        ("Prune a tree", "girth"),
        ("Combine members", "plum"),
    ]:
        follow(page, title)
        if title == "Grow a tree":
            page.get_by_role("button", name="Yes, show this table").click()
        expect(page.locator(".stMain")).to_contain_text(shown)
        expect(phone.get_by_role("status")).to_have_text(sentence(page).inner_text())
        expect(page.locator(".sw-failure, [data-testid=stAlertContentError]")).to_have_count(0)
        assert "data=own" in page.url
        follow(page, "Load a table", "Your data")
        expect(sentence(page)).to_contain_text("class.csv has 60 rows")


def test_two_visitors_with_files_of_one_name_each_see_their_own(visit):
    pages = {feature: visit("/data") for feature in ("girth", "height")}
    for feature, page in pages.items():
        upload(page, fruit(feature), "60 rows")
    for (feature, page), other in zip(pages.items(), ("height", "girth"), strict=True):
        follow(page, "Grow a tree")
        expect(page.locator(".sw-tree-panel")).to_contain_text(feature)
        assert other not in page.locator(".stMain").inner_text()
    stranger = visit(pages["girth"].url)
    expect(stranger.locator(".sw-failure")).to_contain_text("Load that file")


def test_an_upload_survives_reruns_and_a_separator_changed_back(visit):
    page = visit("/data")
    upload(page, fruit(), "60 rows")
    follow(page, "Grow a tree", "Trees")
    page.locator(".sw-stepper").get_by_role("slider").press("ArrowRight")
    settle(page)
    follow(page, "Load a table", "Your data")
    page.get_by_text("How it is read").click()
    pick(page, "Separator", "semicolon")
    expect(page.locator(".sw-failure")).to_contain_text("only one column")
    pick(page, "Separator", "comma")
    assert saved(page, "Download CSV").split() == fruit().split()


def test_an_edit_outlasts_a_page_change(visit):
    page = visit("/data?source=edit")

    def type_in_first_column(row, text):
        page.locator(".stDataFrame .dvn-scroller").dblclick(position={"x": 80, "y": 50 + 28 * row})
        page.locator("#portal textarea, #portal input").fill(text)
        page.keyboard.press("Enter")
        expect(page.get_by_role("group", name="Columns")).to_contain_text(text)

    type_in_first_column(0, "=hail")
    expect(page.locator('.stDataFrame [aria-label^="Download as CSV"]')).to_have_count(0)
    follow(page, "Grow a tree")
    follow(page, "Load a table", "Your data")
    type_in_first_column(1, "fog")
    assert [line.split(",")[0] for line in saved(page, "Download CSV").split()[1:4]] == [
        "'=hail",
        "fog",
        "overcast",
    ]


def test_drawn_points_become_a_table(visit):
    page = visit("/data?source=draw")
    plane = page.get_by_role("application")
    plane.press("Enter")
    page.get_by_role("button", name="B", exact=True).click()
    box = plane.bounding_box()
    for x in (0.8, 0.9):
        plane.click(position={"x": x * box["width"], "y": 0.1 * box["height"]})
    expect(sentence(page)).to_contain_text("3 rows")
    page.get_by_role("button", name="Undo").click()
    expect(sentence(page)).to_contain_text("2 rows")
    _, first, second = csv.reader(saved(page, "Download CSV").split())
    assert first == ["5", "5", "A"]
    assert (round(float(second[0])), round(float(second[1])), second[2]) == (8, 9, "B")
    page.reload()
    expect(page.get_by_text("2 points.")).to_be_visible()
    page.get_by_role("button", name="Clear", exact=True).click()
    expect(sentence(page)).to_contain_text("Bring a table")


def test_a_drawing_leaves_a_way_back_to_the_upload(visit):
    page = visit("/data")
    upload(page, fruit(), "60 rows")
    page.get_by_text("Draw", exact=True).click()
    plane = page.get_by_role("application")
    plane.press("Enter")
    page.get_by_role("button", name="B", exact=True).click()
    for then in ("Undo", "Back to class.csv"):
        plane.click(position={"x": 90, "y": 90})
        expect(sentence(page)).to_contain_text("drawing has 2 rows")
        if then != "Undo":
            settle(page)
            page.reload()
        page.get_by_role("button", name=then).click()
        expect(sentence(page)).to_contain_text("class.csv has 60 rows")


@pytest.mark.parametrize("names", [NAMES, NAMES[::-1]], ids=["forward", "backward"])
def test_awkward_names_appear_as_typed(visit, names):
    """The working shows only the first few branches, so each half of the names comes first once."""
    page = visit("/data")
    upload(page, as_csv([("x", COLUMN), (1, NAMES[-1]), (2, NAMES[-1])]), "cannot be used")
    message = page.locator(".sw-failure").inner_text()
    assert f"'{COLUMN}' has only one class, '{NAMES[-1]}'" in message

    # The names are both the feature's values and the classes.
    upload(
        page, as_csv([(COLUMN, "x", "R&D"), *((name, x, name) for name in names for x in (1, 2))]), "12 rows"
    )
    assert {COLUMN, *NAMES} <= set(page.locator(".sw-table :is(td, th)").all_text_contents())
    follow(page, "Grow a tree")
    formulas = "".join(page.locator(".sw-player math").all_text_contents())
    assert all(f"H({name})=0" in formulas for name in names[:3])
    assert {COLUMN, *NAMES} <= set(page.locator(".sw-tree-panel text").all_text_contents())
    tooltips = "\n".join(page.locator(".sw-tree-panel .node title").all_text_contents())
    assert all(f"{COLUMN} = {name}" in tooltips for name in NAMES)
    legend = page.locator(".sw-legend").first.inner_text()
    assert all(name in legend for name in NAMES)
    expect(page.locator(".stMain b, merror")).to_have_count(0)

    page.get_by_role("button", name="Share").click()
    page.get_by_role("tab", name="Export").click()
    parse = """svg => [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text")]
        .map(text => text.textContent)"""
    assert {COLUMN, *NAMES} <= set(page.evaluate(parse, saved(page, "Tree as SVG")))
    page.keyboard.press("Escape")

    page.get_by_text("More settings").click()
    page.get_by_test_id("stSidebar").get_by_text("Graphviz").click()
    drawn_from_dot = page.locator(".sw-player svg .graph text")
    expect(drawn_from_dot.first).to_have_text(COLUMN)
    assert set(NAMES) <= set(drawn_from_dot.all_text_contents())
