"""What the tests of layout share."""

# A table may scroll down, and shows that it can. Nothing else may hide or cover anything.
_FAULTS = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const named = (each) => `${each.className} "${each.textContent.slice(0, 30)}"`;
  const holders = '.stMain, .sw-player, .sw-column-panel, .sw-row-panel, .sw-tabs-panel, .sw-text-panel';
  const clipped = [
    ...all(holders).filter((each) => each.scrollHeight > each.clientHeight + 4),
    ...all(`${holders}, .sw-table`).filter((each) => each.scrollWidth > each.clientWidth + 2),
    ...all('.sw-picture').filter((each) => each.clientHeight < 90 || each.clientWidth < 90),
  ];
  const leaves = all('.sw-picture, .sw-text-panel, .sw-table-panel, .sw-say, .sw-stepper > *, .st-key-share');
  const boxes = leaves.map((each) => each.getBoundingClientRect());
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  const covered = leaves.filter((_, i) => boxes.some((other, j) => j > i && meet(boxes[i], other)));
  return [
    ...clipped.map((each) => `clipped: ${named(each)}`),
    ...covered.map((each) => `covered: ${named(each)}`),
    ...all('.sw-failure, .sw-notices p, .stAlert').map((each) => `message: ${each.textContent}`),
  ];
}"""


def layout_faults(page):
    return page.evaluate(_FAULTS)
