// A table that lays out only the rows that can be seen, and the rest as they are scrolled to.
import { assign, fill, make } from "./dom.js";

const BATCH = 30; // rows: more than any screen shows

export class TableView {
  constructor(box) {
    this.scroller = make(box, "div", { tabIndex: 0, role: "group" });
    const table = make(this.scroller, "table");
    Object.assign(this, { head: make(table, "thead"), body: make(table, "tbody"), laid: [], most: BATCH });
    this.scroller.addEventListener("scroll", () => this.extend(), { passive: true });
  }

  show(panel) {
    assign(this.scroller, { className: `sw-table ${panel.style}`, ariaLabel: panel.label });
    if (panel.head !== this.panel?.head) fill(this.head, panel.head);
    this.panel = panel;
    const current = panel.body.findIndex((row) => row.includes('aria-current="true"'));
    this.lay(Math.max(this.most, current + BATCH / 2));
    if (current >= 0) requestAnimationFrame(() => this.reveal(this.body.children[current]));
  }

  lay(most) {
    const rows = this.panel.body.slice(0, most);
    if (rows.length !== this.laid.length || rows.some((row, index) => row !== this.laid[index])) {
      fill(this.body, rows.join(""));
    }
    this.laid = rows;
  }

  extend() {
    const { scrollTop, scrollHeight, clientHeight } = this.scroller;
    if (scrollTop === 0) this.most = BATCH;
    else if (scrollTop + 2 * clientHeight > scrollHeight) this.most = this.laid.length + BATCH;
    if (this.most > this.laid.length) this.lay(this.most);
  }

  reveal(row) {
    if (!row) return;
    const [inner, outer] = [row.getBoundingClientRect(), this.scroller.getBoundingClientRect()];
    if (inner.top < outer.top + this.head.offsetHeight || inner.bottom > outer.bottom) {
      this.scroller.scrollTop += inner.top - outer.top - outer.height / 3;
    }
  }
}
