"""The tree lessons, used as a learner would use them."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.harness import settle


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def sentence(page):
    return page.locator(".sw-say")


def node(page, index):
    return page.locator(f'.sw-tree [data-node="{index}"]')


def test_grow_to_the_end_and_inspect_a_node(visit):
    page = visit("/")
    page.get_by_role("link", name="Grow a tree").click()
    expect(page.locator(".sw-tree .node")).to_have_count(4)
    place = node(page, 3).bounding_box()
    press(page, "Last")
    expect(page.locator(".sw-tree .node")).to_have_count(8)
    assert node(page, 3).locator(".paper").first.bounding_box()["x"] == pytest.approx(place["x"], abs=2)
    node(page, 3).click()
    expect(sentence(page)).to_contain_text("wind separates these 5 rows")
    expect(page).to_have_url(re.compile("node=r.2"))
    expect(page.locator(".katex-error")).to_have_count(0)


def test_play_runs_to_the_end_and_stops(visit):
    page = visit("/grow?step=7")
    page.get_by_role("button", name="Play").click()
    expect(sentence(page)).to_contain_text("The finished tree")
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_the_tree_zooms_pans_and_folds_by_mouse_and_keyboard(visit):
    page = visit("/grow?step=last")
    before = node(page, 0).bounding_box()
    press(page, "Zoom in")
    assert node(page, 0).bounding_box()["width"] == pytest.approx(1.3 * before["width"], rel=0.05)
    press(page, "Fit the tree")
    page.mouse.move(320, 220)
    page.mouse.down()
    page.mouse.move(360, 220)
    page.mouse.up()
    assert node(page, 0).bounding_box()["x"] == pytest.approx(before["x"] + 40, abs=2)
    node(page, 1).locator(".fold").click()
    expect(node(page, 1)).to_contain_text("2 more")
    node(page, 1).focus()
    page.keyboard.press("Space")
    expect(page.locator(".sw-tree .node")).to_have_count(8)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(sentence(page)).to_contain_text("These 3 rows make a leaf that predicts no")


def test_a_tree_of_thousands_of_nodes_is_folded(visit):
    page = visit("/grow?data=moons&size=5000&noise=1&step=last")
    assert int(re.search(r"([\d,]+) leaves", sentence(page).inner_text())[1].replace(",", "")) > 1000
    assert page.locator(".sw-tree .node").count() < 40
    page.locator(".sw-tree .node[aria-expanded=false]").first.focus()
    page.keyboard.press("Space")
    expect(page).to_have_url(re.compile("fold=r"))


def test_the_graphviz_view(visit):
    expect(visit("/grow?step=last&drawing=graphviz").locator(".stGraphVizChart .node")).to_have_count(8)


def test_one_threshold_moves_the_boundary_the_children_and_the_curve(visit):
    page = visit("/grow?data=tan_loan&algorithm=cart&view=hand&feature=3")
    page.locator(".st-key-grow-threshold").get_by_role("slider").press("ArrowRight")
    expect(sentence(page)).to_contain_text("income_k ≤ 97.5, scores 0.12: no split has a better")
    expect(page.get_by_label("Impurity of the node")).to_contain_text("≤ 97.5")
    for chart in ("plane", "curve"):
        plot = f"document.querySelector('.st-key-{chart} .js-plotly-plot')"
        page.wait_for_function(f"{plot}?._fullData?.at(-1).x[0] === 97.5")
    press(page, "Split here")
    press(page, "Let the algorithm finish")
    expect(page.locator(".sw-tree")).to_have_count(2)


def test_predict_then_reveal(visit):
    page = visit("/grow?view=hand&quiz=1")
    page.locator(".st-key-grow-subset").get_by_text("overcast").click()
    settle(page)
    expect(page.locator(".stMain")).not_to_contain_text("0.247")
    press(page, "Split here")
    expect(sentence(page)).to_contain_text("overcast or not, scores 0.226: 0.021 less than the best")


def test_follow_a_typed_row_and_read_the_tree(visit):
    page = visit("/grow?data=iris&algorithm=cart&view=use")
    expect(sentence(page)).to_contain_text("predicts setosa")
    page.get_by_role("spinbutton", name="petal_length_cm").fill("4")
    page.keyboard.press("Enter")
    expect(sentence(page)).to_contain_text("predicts versicolor")
    page.get_by_text("Confusion matrix").click()
    expect(sentence(page)).to_contain_text("150 of 150")


def test_a_followed_row_is_in_view_from_the_root_to_its_leaf(visit):
    page = visit("/grow?data=penguins&view=use")
    expect(node(page, 0).locator(".paper").first).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".sw-tree .focus .paper").first).to_be_in_viewport(ratio=0.99)


def test_the_zoom_buttons_leave_the_root_clear(visit):
    page = visit("/grow?data=penguins&view=compare")
    tools = page.locator(".sw-tools").first.bounding_box()
    root = node(page, 0).locator(".paper").first.bounding_box()
    assert root["y"] >= tools["y"] + tools["height"]


def test_impurity_follows_the_counts(visit):
    page = visit("/impurity?counts=6,5")
    page.get_by_role("slider", name=re.compile("Rows of . B")).press("ArrowRight")
    expect(sentence(page)).to_contain_text("log₂ 2 = 1 bit")
