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
# A tree lies inside its panel, in type of 11 px, with nothing over anything else.
TREE_FAULTS = """() => [...document.querySelectorAll('.sw-tree-panel')].flatMap((panel) => {
  const drawn = panel.querySelectorAll('[data-item] :is(rect, text):not(.open *)');
  const parts = [...drawn].filter((each) => each.matches('.paper, .badge *') || each.textContent);
  const [whole, tools] = [panel, panel.querySelector('.sw-zoom')].map((each) => each.getBoundingClientRect());
  const places = parts.map((each) => each.getBoundingClientRect());
  const items = parts.map((each) => each.closest('[data-item]'));
  const isInside = (a) => a.left >= whole.left && a.right <= whole.right
    && a.top >= whole.top && a.bottom <= whole.bottom;
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
  const sizeOf = (text) => text.getScreenCTM().a * parseFloat(getComputedStyle(text).fontSize);
  const found = {
    outside: places.findIndex((place) => !isInside(place)),
    small: parts.findIndex((each) => each.matches('text') && sizeOf(each) < 11),
    covered: places.findIndex((a, i) => meet(a, tools)
      || places.some((b, j) => items[i] !== items[j] && meet(a, b))),
  };
  const faults = Object.entries(found).filter(([, index]) => index >= 0);
  const named = ([fault, index]) => `tree ${fault}: ${items[index].textContent.trim().slice(0, 40)}`;
  return parts.length ? faults.map(named) : ['tree empty'];
})"""


def tree_faults(page):
    return page.evaluate(TREE_FAULTS)


def layout_faults(page):
    return page.evaluate(_FAULTS) + tree_faults(page)
