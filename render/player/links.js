// Pointing at a thing lights it in every panel, with all that lies in it or, if nothing does, all that it lies in.
import { clamp, grouped } from "./dom.js";

export class Links {
  constructor(box, repaint) {
    Object.assign(this, { box, repaint, within: {}, lit: new Set(), pointed: null });
    const enter = ({ target }) => {
      if (!target.closest(".sw-plane-panel, .sw-chart-panel"))
        this.point(this.linksOf(target.closest("[data-link]"))[0]);
    };
    for (const event of ["pointerover", "focusin"]) box.addEventListener(event, enter);
    for (const event of ["pointerleave", "focusout"]) box.addEventListener(event, () => this.point(null));
    box.addEventListener("keydown", (event) => event.target.matches(".sw-table, .sw-text-panel") && this.key(event));
  }

  // A table or a piece of working is one stop for the Tab key. Up and Down point at its things, and Enter clicks.
  key(event) {
    const things = [...event.target.querySelectorAll("[data-link]")];
    const [at, by] = [things.indexOf(this.reached), { ArrowDown: 1, ArrowUp: -1 }[event.key]];
    if (event.key === "Enter") things[at]?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    if (!by || !things.length) return;
    event.preventDefault();
    this.reached = things[clamp(at + by, 0, things.length - 1)];
    this.reached.scrollIntoView({ block: "nearest" });
    this.point(this.linksOf(this.reached)[0]);
  }

  linksOf(element) {
    return element && !element.closest(".sw-unlinked") ? element.dataset.link.split(" ") : [];
  }

  find(link) {
    return this.box.querySelector(`[data-link~="${CSS.escape(link)}"]:not(.sw-unlinked *)`);
  }

  point(link) {
    if ((link ?? null) === this.pointed) return;
    this.pointed = link ?? null;
    this.light();
  }

  // After a new frame.
  show(within) {
    if (within !== this.within) Object.assign(this, { within, inside: null });
    if (this.pointed) this.light();
  }

  light() {
    const holdersOf = (link) => this.within[link]?.split(" ") ?? [];
    this.inside ??= grouped(
      Object.keys(this.within).flatMap((link) => holdersOf(link).map((holder) => ({ link, holder }))),
      ({ holder }) => holder,
    );
    this.lit = new Set(this.pointed ? [this.pointed] : []);
    const isHolder = this.inside.has(this.pointed);
    for (const link of this.lit) {
      if (isHolder) for (const inner of this.inside.get(link) ?? []) this.lit.add(inner.link);
      else for (const holder of holdersOf(link)) this.lit.add(holder);
    }
    for (const element of this.box.querySelectorAll("[data-link]")) {
      element.toggleAttribute(
        "data-lit",
        this.linksOf(element).some((link) => this.lit.has(link)),
      );
    }
    this.repaint();
  }
}
