// Which of a tree's nodes fit a panel in legible type. The sizes are in the drawing's units, as in render/svg.py.
import { grouped } from "./dom.js";

export const TYPE = 13; // the smallest
export const LABEL = 16; // the room of a branch's words, above its node
const TALL = { box: 48, foot: 15 };
const SLIM = { box: 24, foot: 5 };
const BETWEEN = 8;
const ABOVE = 60; // half of the pill that counts the levels above the top

export const pillWidth = (text) => Math.round(0.5 * TYPE * text.length + 8);
export const total = (things, sizeOf) => things.reduce((sum, thing) => sum + sizeOf(thing), 0);

// The panel's nodes by number, each with its `holder`, its `children` and its `depth`.
export function family({ nodes, above }) {
  const known = new Map();
  for (const node of nodes) {
    const holder = known.get(node.parent);
    known.set(node.node, { ...node, holder, children: [], depth: holder ? holder.depth + 1 : above });
    holder?.children.push(known.get(node.node));
  }
  return known;
}

const lineage = (node) => (node ? [...lineage(node.holder), node] : []);

// What is drawn for a node: how far it reaches to either side, and the pill that says what is folded under it.
function nodeItem(node, isSlim, isOpen) {
  const more = node.below && !isOpen ? `${node.below} more` : "";
  const [half, pill] = [
    Math.max(node.label, isSlim ? node.narrow : Math.max(node.width, node.badge)) / 2,
    more ? pillWidth(more) : 0,
  ];
  const start = isSlim ? node.narrow / 2 + node.badge + 2 : node.badge ? node.badge / 2 + 2 : -pill / 2;
  const at = { x: start + pill / 2, y: isSlim ? SLIM.box / 2 : TALL.box + 6 };
  const reach = { left: Math.max(half, more ? -start : 0), right: Math.max(half, start + pill) };
  return { key: `${node.node}`, node, holder: node.holder, isSlim, isOpen, more, at, ...reach };
}

// One pill stands for the children of a node that have no room beside the others.
function restItem(holder, hidden) {
  const more = `${total(hidden, ({ below }) => below + 1)} more`;
  return { key: `rest${holder.node}`, holder, hidden, more, left: pillWidth(more) / 2, right: pillWidth(more) / 2 };
}

// The items of each level, and the room that they need. The first `slim` levels leave out their counts.
function drawing(top, shown, slim) {
  const levels = [];
  const add = (item, index) => {
    levels[index] ??= { items: [], ...(item.isSlim ? SLIM : TALL) };
    levels[index].items.push(item);
  };
  const visit = (node, index) => {
    const parted = grouped(node.children, (child) => shown.has(child));
    const item = nodeItem(node, index < slim || !node.tall, parted.has(true));
    if (!index && node.depth)
      Object.assign(item, { left: Math.max(item.left, ABOVE), right: Math.max(item.right, ABOVE) });
    add(item, index);
    for (const child of parted.get(true) ?? []) visit(child, index + 1);
    if (parted.size > 1) add(restItem(node, parted.get(false)), index + 1);
  };
  visit(top, 0);
  const head = top.depth ? 2 * LABEL + 2 : 0;
  const width = Math.max(...levels.map(({ items }) => total(items, ({ left, right }) => left + right + BETWEEN)));
  const height = head - LABEL + total(levels, ({ box, foot }) => LABEL + box + foot);
  return { top, shown, levels, head, width, height, between: BETWEEN };
}

// The wanted nodes come first, then their siblings, and then the children of the heaviest.
function unfolded(top, wanted, slim, room) {
  const shown = new Set([top]);
  const fits = () => {
    const { width, height } = drawing(top, shown, slim);
    return width <= room.width && height <= room.height;
  };
  const tryAdding = (nodes) => {
    const added = nodes.filter((node) => !shown.has(node));
    for (const node of added) shown.add(node);
    if (!added.length || fits()) return true;
    for (const node of added) shown.delete(node);
    return false;
  };
  const ways = wanted.map((node) => lineage(node)).filter((way) => way.includes(top));
  const below = ways.map((way) => way.slice(way.indexOf(top)));
  const refused = new Set(); // parents that have no room for another child
  for (const way of below) if (!refused.has(way.at(-2)) && !tryAdding(way)) refused.add(way.at(-2));
  const reached = below.filter((way) => shown.has(way.at(-1))).length;
  for (const { children } of [...shown]) {
    const first = children.findIndex((child) => shown.has(child));
    if (first >= 0 && !tryAdding(children))
      [...children.slice(first), ...children.slice(0, first).reverse()].every((child) => tryAdding([child]));
  }
  const waiting = [...shown];
  while (waiting.length) {
    const { children } = waiting.sort((a, b) => a.weight - b.weight).pop();
    if (children.length && !children.some((child) => shown.has(child)) && tryAdding(children))
      waiting.push(...children);
  }
  return { ...drawing(top, shown, slim), reached };
}

// The way down to the first wanted node loses its counts, and only then its top.
export function fitted(known, asked, room) {
  const [root] = known.values();
  const wanted = [...asked, ...root.children.slice(0, 1)];
  const deepest = wanted[1]?.holder === wanted[0] ? wanted[1] : wanted[0];
  const way = lineage(deepest ?? root);
  const levelsIn = (height) => Math.max(Math.floor(height / (LABEL + SLIM.box + SLIM.foot)), 2);
  const top =
    way.length <= levelsIn(room.height + LABEL) && !root.depth
      ? root
      : (way.at(-levelsIn(room.height - LABEL - 2)) ?? root);
  let best;
  for (let slim = 0; slim <= (root.tall ? levelsIn(room.height + LABEL) : 0); slim++) {
    const tried = unfolded(top, wanted, slim, room);
    if (tried.shown.size === known.size) return tried;
    if (!best || tried.reached > best.reached) best = tried;
  }
  // In a panel too small even for that, the type gives way.
  return best.shown.has(way.at(-1)) ? best : drawing(top, new Set(way), Infinity);
}
