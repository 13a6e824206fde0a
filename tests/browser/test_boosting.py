import re

import pytest
from playwright.sync_api import expect

from tests.browser.direct import drawn


def test_li_hang_by_clicks(play):
    page = play("/boosting?data=lihang_adaboost")
    expect(page.locator(".sw-say")).to_contain_text("α = 0.424")
    plane = page.locator(".sw-plane-panel").first
    size = plane.bounding_box()
    row_4 = {"x": 0.38 * size["width"], "y": 0.66 * size["height"]}  # at x = 3, in the lower class
    plane.hover(position=row_4)
    expect(page.locator("tr[data-lit]")).to_have_attribute("data-value", "4")
    plane.click(position=row_4)
    expect(page).to_have_url(re.compile("row=4"))
    drawn(page)
    page.get_by_role("button", name="Last").click()
    expect(page.locator(".sw-say")).to_contain_text("α = 0.752")
    expect(page.locator(".sw-table .marked")).to_have_text(re.compile(r"^40\.1667right0\.1019"))
    expect(page.locator(".sw-formula:has(math)")).to_have_count(6)
    assert page.locator(".stMain").evaluate("main => main.scrollHeight - main.clientHeight") == 0


# How far right of the axis's label the error curves can still be hit, in pixels. Hidden parts cannot be.
PAST_LABEL = """(chart, label) => {
  const tick = [...chart.querySelectorAll('.xtick text')].find((each) => each.textContent === label);
  const reached = [...chart.querySelectorAll('.cartesianlayer .js-line')].flatMap((line) => {
    line.style.pointerEvents = 'stroke';
    return Array.from({ length: line.getTotalLength() / 2 }, (_, n) => line.getPointAtLength(2 * n))
      .map((point) => point.matrixTransform(line.getScreenCTM()))
      .filter(({ x, y }) => document.elementsFromPoint(x, y).includes(line));
  });
  const { left, right } = tick.getBoundingClientRect();
  return Math.max(...reached.map(({ x }) => x)) - (left + right) / 2;
}"""


def test_the_error_curves_end_at_the_round_on_screen(play):
    page = play("/boosting?step=10")
    for shown in ("10", "20", "5"):
        page.get_by_role("slider", name="Round").fill(shown)
        drawn(page)
        assert page.locator(".sw-chart-panel").evaluate(PAST_LABEL, shown) == pytest.approx(0, abs=3)
