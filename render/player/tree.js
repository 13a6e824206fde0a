// A tree that Python has laid out and escaped (render/svg.py). Only the nodes that change are drawn again.
import { assign, make, morph } from "./dom.js";
import { folding } from "./folding.js";
import { Viewport } from "./viewport.js";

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

export class TreeView {
  constructor(box, stage) {
    Object.assign(this, { box, stage });
    this.sheet = make(box, "div", { innerHTML: SKELETON });
    this.svg = this.sheet.firstChild;
    [this.edges, this.keyed] = [...this.svg.firstChild.children].map((group) => new Keyed(group));
    this.leaving = this.edges.group.cloneNode();
    this.leaving.style.pointerEvents = "none";
    this.keyed.group.before(this.leaving);
    this.viewport = new Viewport(box, this.sheet, this.svg.firstChild, () => this.fit());
    const tools = make(box, "div", { className: "sw-zoom" });
    for (const [textContent, ariaLabel, onclick] of [
      ["+", "Zoom in", () => this.viewport.zoom(1.3)],
      ["−", "Zoom out", () => this.viewport.zoom(1 / 1.3)],
      ["Fit", "Fit the tree", () => this.fit(true)],
    ]) {
      make(tools, "button", { textContent, ariaLabel, onclick });
    }
    this.sheet.addEventListener("click", (event) => this.click(event));
    this.sheet.addEventListener("keydown", (event) => this.key(event));
  }

  show(panel) {
    const isSameSize = panel.width === this.panel?.width && panel.height === this.panel.height;
    const held = this.sheet.contains(document.activeElement) ? document.activeElement : null;
    if (panel.member !== this.panel?.member) this.clear();
    else if (panel.fontSize !== this.panel?.fontSize) this.jump(); // larger nodes would overlap on their way
    this.panel = panel;
    assign(this.svg, { ariaLabel: panel.label });
    this.svg.style.fontSize = `${panel.fontSize}px`;
    this.box.classList.toggle("sw-unlinked", !panel.isLinked);
    this.edges.show(panel.edges);
    const fold = folding(this.leaving, this.keyed.known);
    this.keyed.show(panel.nodes);
    fold(this.keyed.known);
    this.nodes = [...this.keyed.group.children];
    this.focused = this.svg.querySelector(".focus");
    this.rest(held?.isConnected ? held : (this.focused ?? this.nodes[0]), held);
    if (isSameSize || this.viewport.isSteered) this.reveal(this.focused);
    else this.fit();
  }

  // Another tree has nothing to do with this one, so nothing glides or folds from it.
  clear() {
    for (const keyed of [this.edges, this.keyed]) keyed.show([]);
    this.jump();
  }

  // An element that has just been put in place starts no transition.
  jump() {
    this.sheet.append(this.svg);
  }

  close() {
    this.viewport.close();
  }

  // The tree is one stop for the Tab key.
  rest(node, takesFocus) {
    if (this.stop !== node) this.stop?.removeAttribute("tabindex");
    this.stop = node;
    node.setAttribute("tabindex", 0);
    if (takesFocus) node.focus({ preventScroll: true });
  }

  place(node) {
    const { e, f } = node.transform.baseVal[0].matrix;
    return { x: e, y: f, half: node.querySelector(".paper").width.baseVal.value / 2 };
  }

  fit(whole = false) {
    const lineage = [];
    for (let node = this.focused; node; node = this.keyed.known.get(Number(node.dataset.parent))?.element) {
      lineage.unshift(this.place(node));
    }
    this.viewport.fit(this.panel, this.place(this.nodes[0]), lineage, whole);
    this.reveal(this.focused);
  }

  // Show the node's children, and then the node itself.
  reveal(node) {
    const wanted = node ? [...this.nodes.filter(({ dataset }) => dataset.parent === node.dataset.node), node] : [];
    this.viewport.panTo(wanted.map((wantedNode) => this.place(wantedNode)));
  }

  act(action, node) {
    if (action) this.stage.act(action, node.dataset.node);
  }

  click({ target }) {
    const node = target.closest(".node");
    if (node && !this.viewport.wasDragged) this.act(target.closest(".fold") ? this.panel.fold : this.panel.pick, node);
  }

  key(event) {
    const node = event.target.closest(".node");
    if (!node || event.ctrlKey || event.metaKey || event.altKey) return;
    const move = (index) => {
      this.rest(this.nodes[index] ?? node, true);
      this.reveal(this.stop);
    };
    const action = {
      ArrowDown: () => move(this.nodes.indexOf(node) + 1),
      ArrowUp: () => move(this.nodes.indexOf(node) - 1),
      Home: () => move(0),
      End: () => move(this.nodes.length - 1),
      Enter: () => this.act(this.panel.pick, node),
      " ": () => node.querySelector(".fold") && this.act(this.panel.fold, node),
      "+": () => this.viewport.zoom(1.3),
      "-": () => this.viewport.zoom(1 / 1.3),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
