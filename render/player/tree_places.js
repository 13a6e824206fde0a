// Where the items of a fitted tree go (tree_fit.js). Each level keeps its order, so no edges cross.
import { grouped } from "./dom.js";
import { LABEL, total } from "./tree_fit.js";

const MOST_AIR = 40; // between two levels

// As near to where they are as they can stand without touching: the mean of a sweep from each side.
function pack(items, between, width) {
  const sweep = (order, near, far, placeOf) => {
    let free = 0;
    let needed = total(order, ({ left, right }) => left + right + between);
    return order.map((item) => {
      const start = Math.max(free, Math.min(placeOf(item) - item[near] - between / 2, width - needed));
      free = start + item[near] + item[far] + between;
      needed -= item[near] + item[far] + between;
      return start + item[near] + between / 2;
    });
  };
  const fromLeft = sweep(items, "left", "right", ({ x }) => x);
  const fromRight = sweep(items.toReversed(), "right", "left", ({ x }) => width - x).reverse();
  items.forEach((item, index) => {
    item.x = Math.round((fromLeft[index] + width - fromRight[index]) / 2);
  });
}

// Gives each item its x and y, its box's `height` and the item `over` it. `corner` is kept clear at the top right.
export function place({ levels, head, height, between }, room, corner) {
  const items = levels.flatMap((level) => level.items);
  const under = grouped(items.slice(1), ({ holder }) => holder);
  const childrenOf = ({ node }) => under.get(node) ?? [];
  const spanOf = (item) => {
    item.span = Math.max(item.left + item.right + 2 * between, total(childrenOf(item), spanOf));
    return item.span;
  };
  // Each subtree gets a strip of its own. The strips are then squeezed, and reach under each other.
  const squeeze = Math.min(room.width / spanOf(items[0]), 1);
  items[0].x = room.width / 2;
  for (const over of items) {
    let x = over.x - (squeeze * total(childrenOf(over), ({ span }) => span)) / 2;
    for (const child of childrenOf(over)) {
      Object.assign(child, { over, x: x + (squeeze * child.span) / 2 });
      x += squeeze * child.span;
    }
  }
  for (const level of levels.toReversed()) {
    for (const item of level.items.filter(({ isOpen }) => isOpen))
      item.x = (childrenOf(item)[0].x + childrenOf(item).at(-1).x) / 2;
    pack(level.items, between, room.width - (level === levels[0] ? corner : 0));
  }
  const air = Math.min((room.height - height) / Math.max(levels.length - 1, 1), MOST_AIR);
  let y = head;
  for (const { items: own, box, foot } of levels) {
    for (const item of own) Object.assign(item, { y: Math.round(y), height: box });
    y += box + foot + air + LABEL;
  }
  return items;
}
