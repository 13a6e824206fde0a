// Panels that hold other panels, or HTML. Every kind of panel is a class with a `box` and `show(panel)`.
import { ChartView } from "./chart.js";
import { assign, fill, make } from "./dom.js";
import { GraphView } from "./graph.js";
import { PlaneView } from "./plane.js";
import { TableView } from "./table.js";
import { TreeView } from "./tree.js";

// A place for one panel. It keeps its view while the kind stays, and does nothing for the very same panel.
export class Slot {
  constructor(parent, stage) {
    this.box = make(parent, "div");
    this.stage = stage;
  }

  show(panel) {
    if (panel === this.panel) return;
    if (panel.kind !== this.panel?.kind) {
      this.view?.close?.();
      const box = make(null, "div", { className: `sw-panel sw-${panel.kind}-panel` });
      box.classList.toggle("sw-picture", PICTURES.includes(panel.kind));
      this.box.replaceWith(box);
      this.box = box;
      this.view = new VIEWS[panel.kind](box, this.stage);
    }
    if (panel.share !== this.panel?.share || panel.kind !== this.panel.kind) {
      this.box.style.setProperty("--share", panel.share || 1);
      this.box.classList.toggle("sw-grows", panel.share > 0);
    }
    this.panel = panel;
    this.view.show(panel);
  }

  close() {
    this.view?.close?.();
    this.box.remove();
  }
}

class StackView {
  constructor(box, stage) {
    Object.assign(this, { box, stage, slots: [] });
  }

  show({ panels }) {
    for (const slot of this.slots.splice(panels.length)) slot.close();
    panels.forEach((panel, index) => {
      this.slots[index] ??= new Slot(this.box, this.stage);
      this.slots[index].show(panel);
    });
  }

  close() {
    for (const slot of this.slots) slot.close();
  }
}

class TextView {
  constructor(box) {
    this.box = box;
  }

  show({ html }) {
    fill(this.box, html);
    if (html.includes("data-link=")) this.box.tabIndex = 0;
    else this.box.removeAttribute("tabindex");
  }
}

class TabsView {
  constructor(box, stage) {
    this.stage = stage;
    this.list = make(box, "div", { className: "sw-choices" });
    this.slot = new Slot(box, stage);
  }

  show(tabs) {
    const open = Math.max(tabs.titles.indexOf(this.title), 0);
    while (this.list.children.length > tabs.titles.length) this.list.lastChild.remove();
    tabs.titles.forEach((title, index) => {
      const button = this.list.children[index] ?? make(this.list, "button");
      assign(button, { textContent: title, ariaPressed: String(index === open) });
      button.onclick = () => {
        this.title = title;
        this.show(tabs);
        this.stage.settle();
      };
    });
    this.slot.show(tabs.panels[open]);
  }

  close() {
    this.slot.close();
  }
}

const PICTURES = ["plane", "chart", "tree", "graph"];
const VIEWS = {
  row: StackView,
  column: StackView,
  line: StackView,
  tabs: TabsView,
  text: TextView,
  table: TableView,
  plane: PlaneView,
  chart: ChartView,
  tree: TreeView,
  graph: GraphView,
};
