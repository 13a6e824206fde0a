// A table that lays out only the rows that can be seen, and the rest as they are scrolled to.
import { assign, fill, make } from "./dom.js";

const BATCH = 30; // rows: more than any screen shows
const SPARE = 3; // rows past those in view, so that there is something to scroll to

export class TableView {
  constructor(box) {
    this.scroller = make(box, "div", { tabIndex: 0, role: "group" });
    const table = make(this.scroller, "table");
    Object.assign(this, { box, head: make(table, "thead"), body: make(table, "tbody"), laid: [], most: BATCH });
    this.scroller.addEventListener("scroll", () => this.measure(), { passive: true });
    this.sizes = new ResizeObserver(() => requestAnimationFrame(() => this.measure()));
    this.sizes.observe(this.scroller);
  }

  show(panel) {
    assign(this.scroller, { className: `sw-table ${panel.style}`, ariaLabel: panel.label });
    this.box.classList.toggle("sw-long", panel.body.length > SPARE);
    if (panel.head !== this.panel?.head) fill(this.head, panel.head);
    this.panel = panel;
    this.current = panel.body.findIndex((row) => row.includes('aria-current="true"'));
    this.lay();
    if (this.current >= 0) requestAnimationFrame(() => this.reveal(this.body.children[this.current]));
  }

  close() {
    this.sizes.disconnect();
  }

  lay() {
    const most = this.panel.body.length > BATCH ? Math.max(this.most, this.current + BATCH / 2) : BATCH;
    const rows = this.panel.body.slice(0, most);
    if (rows.length !== this.laid.length || rows.some((row, index) => row !== this.laid[index])) {
      fill(this.body, rows.join(""));
    }
    this.laid = rows;
  }

  measure() {
    const { scrollTop, scrollHeight, clientHeight } = this.scroller;
    if (!this.laid.length || !clientHeight) return;
    const reached = Math.ceil((this.laid.length * (scrollTop + clientHeight)) / scrollHeight);
    this.most = reached + (scrollTop || scrollHeight === clientHeight ? BATCH : SPARE);
    if (this.most > this.laid.length) this.lay();
  }

  reveal(row) {
    if (!row) return;
    const [inner, outer] = [row.getBoundingClientRect(), this.scroller.getBoundingClientRect()];
    if (inner.top < outer.top + this.head.offsetHeight || inner.bottom > outer.bottom) {
      this.scroller.scrollTop += inner.top - outer.top - outer.height / 3;
    }
  }
}
