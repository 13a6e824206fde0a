// A tree whose nodes Python has drawn and escaped (render/svg.py), folded and placed here to fit its panel.
import { assign, clamp, grouped, make, mayMove, morph } from "./dom.js";
import { folding } from "./folding.js";
import { Edges } from "./tree_edges.js";
import { family, fitted, LABEL, pillWidth, TYPE } from "./tree_fit.js";
import { place } from "./tree_places.js";
import { Viewport } from "./viewport.js";

const [LEGIBLE, LARGEST] = [11.05 / TYPE, 1.5]; // scales
const [MARGIN, CORNER] = [5, 92]; // pixels: all round, and under the zoom buttons
const ELBOW_ROOM = 1.15; // a level's width, against its least, before the type grows
const ZOOM = 1.3;
const SKELETON = `<svg role="tree" text-anchor="middle"><g class="drawing"><g aria-hidden="true" fill="none"></g><g></g></g></svg>`;

// The children of an SVG group, each known by its node.
class Keyed {
  constructor(group) {
    Object.assign(this, { group, known: new Map() });
  }

  show(pieces) {
    const [old, changed] = [this.known, pieces.filter(([key, markup]) => this.known.get(key)?.markup !== markup)];
    const scratch = this.group.cloneNode(false);
    scratch.innerHTML = changed.map(([, markup]) => markup).join("");
    const drawn = new Map(changed.map(([key], index) => [key, scratch.children[index]]));
    this.known = new Map(
      pieces.map(([key, markup]) => [key, { markup, element: old.get(key)?.element ?? drawn.get(key) }]),
    );
    for (const [key, { element }] of old) {
      if (!this.known.has(key)) element.remove();
      else if (drawn.has(key)) morph(element, drawn.get(key));
    }
    let place = this.group.firstChild;
    for (const { element } of this.known.values()) {
      if (element === place) place = place.nextSibling;
      else this.group.insertBefore(element, place);
    }
  }
}

function pill(text, { x, y }, kind) {
  const width = pillWidth(text);
  const length = text.length > 1 ? `textLength="${width - 10}" lengthAdjust="spacingAndGlyphs"` : "";
  return `<g class="fold ${kind}" transform="translate(${x} ${y})" opacity="${kind === "open" ? 0 : 1}">
    <rect class="paper" x="${-width / 2}" y="-8" width="${width}" height="16" rx="8" stroke="#8a8f98"/>
    <text class="ink" y="4" font-size="${TYPE}" ${length}>${text}</text></g>`;
}

function markupOf({ key, node, holder, over, x, y, height, isSlim, isOpen, more, at }) {
  const placed = `data-item="${key}" transform="translate(${x} ${y})" style="transform: translate(${x}px, ${y}px)"
    aria-level="${(node?.depth ?? holder.depth + 1) + 1}"`;
  if (!node) return `<g role="treeitem" aria-label="${more}" ${placed}>${pill(more, { x: 0, y: 8 }, "rest")}</g>`;
  const handle = isOpen ? pill("−", { x: 0, y: height + 4 }, "open") : more && pill(more, at, "shut");
  const levels = `${node.depth} level${node.depth > 1 ? "s" : ""} above`;
  const above = node.depth && !over ? pill(levels, { x: 0, y: -LABEL - 10 }, "above") : "";
  return `<g ${node.attributes} ${placed} ${handle && `aria-expanded="${isOpen}"`}>
    ${isSlim ? node.slim : node.tall}${node.words}${handle}${above}</g>`;
}

export class TreeView {
  constructor(box, stage) {
    Object.assign(this, { box, stage, least: LEGIBLE, sheet: make(box, "div", { innerHTML: SKELETON }) });
    this.svg = this.sheet.firstChild;
    const [edges, nodes] = this.svg.firstChild.children;
    Object.assign(this, { edges: new Edges(edges), keyed: new Keyed(nodes), leaving: edges.cloneNode() });
    this.leaving.style.pointerEvents = "none";
    nodes.before(this.leaving);
    const zoom = (...how) => this.zoom(...how);
    this.viewport = new Viewport(box, this.sheet, this.svg.firstChild, () => this.draw(false), zoom);
    this.note = make(box, "p", { className: "sw-note" });
    const tools = make(box, "div", { className: "sw-zoom" });
    for (const [textContent, ariaLabel, onclick] of [
      ["+", "Zoom in", () => zoom(ZOOM)],
      ["−", "Zoom out", () => zoom(1 / ZOOM)],
      ["Fit", "Fit the tree", () => this.fit()],
    ]) {
      make(tools, "button", { textContent, ariaLabel, onclick });
    }
    this.sheet.addEventListener("click", (event) => this.click(event));
    this.sheet.addEventListener("keydown", (event) => this.key(event));
  }

  show(panel) {
    // Another tree has nothing to do with this one, so nothing glides or folds from it.
    const isSame = panel.member === this.panel?.member;
    if (!isSame) this.keyed.show([]);
    if (!isSame || (panel.wanted[0] !== this.panel.wanted[0] && !this.isOpening)) this.looked = null;
    Object.assign(this, { panel, known: family(panel), isOpening: false });
    assign(this.svg, { ariaLabel: panel.label });
    assign(this.note, { textContent: panel.note, hidden: !panel.note });
    this.box.classList.toggle("sw-unlinked", !panel.isLinked);
    // On a phone the panel is as tall as the tree needs.
    const levels = (nodes) => Math.max(0, ...nodes.map((node) => this.known.get(node).depth - panel.above)) + 1;
    this.box.style.setProperty("--levels", levels([...this.known.keys()]));
    this.box.style.setProperty("--wanted-levels", levels(panel.wanted));
    this.draw(isSame);
  }

  close() {
    this.viewport.close();
  }

  draw(glides = true) {
    const { viewport, known } = this;
    if (!viewport.width || !viewport.height) return;
    const roomAt = (scale) => ({
      width: (viewport.width - 2 * MARGIN) / scale,
      height: (viewport.height - 2 * MARGIN) / scale,
    });
    const looked = known.get(this.looked);
    const wanted = [
      ...(looked ? [looked, ...looked.children] : []),
      ...this.panel.wanted.map((node) => known.get(node)),
    ];
    const [drawing, { width, height }] = [fitted(known, wanted, roomAt(this.least)), roomAt(1)];
    const roomy = clamp(width / drawing.width / ELBOW_ROOM, this.least, LARGEST);
    const scale = Math.min(roomy, width / drawing.width, height / drawing.height);
    const items = place(drawing, roomAt(scale), CORNER / scale);
    Object.assign(this, {
      items: new Map(items.map((item) => [item.key, item])),
      isFolded: drawing.shown.size < known.size,
    });
    this.edges.show(items.slice(1), glides && mayMove());
    this.showItems(items[0], glides);
    if (!viewport.isSteered) viewport.go({ x: MARGIN, y: MARGIN, scale });
    else if (this.items.has(`${wanted[0]?.node}`)) viewport.reveal(this.items.get(`${wanted[0].node}`));
  }

  showItems(top, glides) {
    const held = this.sheet.contains(document.activeElement) ? document.activeElement : null;
    const under = grouped(this.items.values(), ({ over }) => over);
    const inOrder = (item) => [item, ...(under.get(item) ?? []).flatMap(inOrder)];
    const fold = folding(this.leaving, glides ? this.keyed.known : []);
    this.keyed.show(inOrder(top).map((item) => [item.key, markupOf(item)]));
    fold(this.keyed.known);
    if (!glides) this.sheet.append(this.svg); // an element that has just been put in place starts no transition
    this.elements = [...this.keyed.group.children];
    this.rest(held?.isConnected ? held : (this.svg.querySelector(".focus") ?? this.elements[0]), held);
  }

  fit() {
    Object.assign(this, { least: LEGIBLE, looked: null });
    this.viewport.isSteered = false;
    this.draw();
  }

  // Zooming out unfolds what smaller type makes room for.
  zoom(factor, x, y) {
    if (factor > 1 || this.viewport.isSteered || !this.isFolded) return this.viewport.zoom(factor, x, y);
    this.least *= factor;
    this.draw();
  }

  // The tree is one stop for the Tab key.
  rest(element, takesFocus) {
    if (this.stop !== element) this.stop?.removeAttribute("tabindex");
    this.stop = element;
    element.setAttribute("tabindex", 0);
    if (takesFocus) element.focus({ preventScroll: true });
  }

  act(action, { node }) {
    if (action && node) this.stage.act(action, node.node);
  }

  // What is folded only for want of room opens here, and other things make way. The rest is Python's to open.
  toggle(item, isAbove) {
    const { node, hidden, isOpen } = item;
    const opened = hidden
      ? (hidden.find((each) => each.node > this.looked) ?? hidden[0])
      : isAbove
        ? node.holder
        : node;
    this.looked = opened && (isAbove || !isOpen) ? opened.node : null;
    if (hidden || isAbove || (!isOpen && node.children.length)) return this.draw();
    this.isOpening = !isOpen;
    this.act(this.panel.fold, item);
  }

  itemAt(target) {
    return this.items?.get(target.closest("[data-item]")?.dataset.item);
  }

  click({ target }) {
    const item = this.itemAt(target);
    if (!item || this.viewport.wasDragged) return;
    if (target.closest(".fold")) this.toggle(item, Boolean(target.closest(".above")));
    else this.act(this.panel.pick, item);
  }

  key(event) {
    const item = this.itemAt(event.target);
    if (!item || event.ctrlKey || event.metaKey || event.altKey) return;
    const at = this.elements.indexOf(event.target);
    const move = (index) => {
      this.rest(this.elements[index] ?? event.target, true);
      if (this.viewport.isSteered) this.viewport.reveal(this.itemAt(this.stop));
    };
    const action = {
      ArrowDown: () => move(at + 1),
      ArrowUp: () => (at || !item.node.holder ? move(at - 1) : this.toggle(item, true)),
      Home: () => move(0),
      End: () => move(this.elements.length - 1),
      Enter: () => this.act(this.panel.pick, item),
      " ": () => (item.more || item.isOpen) && this.toggle(item),
      "+": () => this.zoom(ZOOM),
      "-": () => this.zoom(1 / ZOOM),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
