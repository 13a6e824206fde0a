"""The tree lessons, used as a learner would use them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.direct import drawn


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    drawn(page)


def sentence(page):
    return page.locator(".sw-say")


def node(page, index):
    return page.locator(f'.sw-tree-panel [data-node="{index}"]')


def test_grow_to_the_end_and_inspect_a_node(visit):
    page = visit("/", moves=True)
    page.get_by_role("link", name="Grow a tree").click()
    expect(page.locator(".sw-tree-panel .node")).to_have_count(4)
    page.locator('.sw-table [data-link="r3"]').hover()
    expect(page.locator(".node[data-lit]")).to_have_count(2)  # day 3 is overcast
    press(page, "Next")
    expect(page.locator(".sw-flows i")).to_have_count(5)
    press(page, "Last")
    expect(page.locator(".sw-tree-panel .node")).to_have_count(8)
    node(page, 3).click()
    expect(sentence(page)).to_contain_text("wind separates these 5 rows")
    expect(page).to_have_url(re.compile("node=r.2"))


def test_play_runs_to_the_end_and_stops(play):
    page = play("/grow?step=7", looks_ahead=True)
    page.get_by_role("button", name="Play").click()
    expect(sentence(page)).to_contain_text("The finished tree")
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_the_tree_zooms_pans_and_folds_by_mouse_and_keyboard(play):
    page = play("/grow?step=last")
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
    node(page, 0).focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Space")
    expect(page.locator(".sw-tree-panel .node")).to_have_count(8)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(sentence(page)).to_contain_text("These 3 rows make a leaf that predicts no")


def test_the_graphviz_view(play):
    expect(play("/grow?step=last&drawing=graphviz").locator(".sw-graph-panel .node")).to_have_count(8)


def test_the_children_follow_a_threshold_while_it_is_dragged(play):
    page = play("/grow?data=tan_loan&algorithm=cart&view=hand&feature=3")
    children = page.get_by_label("Impurity of the node")
    histogram = page.get_by_label("The node's rows by income_k").bounding_box()
    page.mouse.move(histogram["x"] + histogram["width"] / 2, histogram["y"] + 50)
    page.mouse.down()
    page.mouse.move(histogram["x"] + histogram["width"], histogram["y"] + 50)
    expect(children).to_contain_text("≤ 172.5")
    assert "threshold" not in page.url
    page.mouse.up()
    expect(page).to_have_url(re.compile("threshold=172.5"))
    for _ in range(3):
        page.get_by_role("slider", name="Move the threshold").press("ArrowLeft")
    expect(sentence(page)).to_contain_text("income_k ≤ 97.5, scores 0.12: no split has a better")
    press(page, "Split here")
    expect(page).to_have_url(re.compile("splits=r:3:97.5"))
    press(page, "Let the algorithm finish")
    expect(page.locator(".sw-tree-panel")).to_have_count(2)


def test_follow_a_typed_row_and_read_the_tree(play):
    page = play("/grow?data=iris&algorithm=cart&view=use")
    expect(sentence(page)).to_contain_text("predicts setosa")
    page.get_by_role("textbox", name="petal_length_cm").fill("4")
    page.keyboard.press("Enter")
    expect(sentence(page)).to_contain_text("predicts versicolor")
    press(page, "Confusion matrix")
    expect(sentence(page)).to_contain_text("150 of 150")


def test_a_followed_row_is_in_view_from_the_root_to_its_leaf(play):
    page = play("/grow?data=penguins&view=use")
    expect(node(page, 0).locator(".paper").first).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".sw-tree-panel .focus .paper").first).to_be_in_viewport(ratio=0.99)


def test_what_is_folded_for_want_of_room_opens_with_no_python(play):
    page = play("/prune?data=heart_disease")
    page.set_viewport_size({"width": 390, "height": 800})
    drawn(page)
    folded = page.locator(".node:has(.fold.shut)").first
    index = folded.get_attribute("data-node")
    before = page.locator(".node").count()
    pills = page.locator(".fold:is(.shut, .rest) text").all_text_contents()
    assert before + sum(int(text.split()[0]) for text in pills) == 55
    folded.locator(".fold").click()
    expect(page.locator(f'.node[data-parent="{index}"]').first).to_be_visible()
    assert "fold=" not in page.url
    for _ in range(5):
        press(page, "Zoom out")
    expect(page.locator(".node")).to_have_count(55)


def test_impurity_follows_the_counts(play):
    page = play("/impurity?counts=6,5")
    page.get_by_role("slider", name=re.compile("Rows of . B")).press("ArrowRight")
    expect(sentence(page)).to_contain_text("log₂ 2 = 1 bit")
