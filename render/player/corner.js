// The buttons at the corner of the panel under the pointer or in focus: enlarge it, or save it as a picture.
import { make } from "./dom.js";
import { savePicture } from "./picture.js";

// Over a table that is typed into, they would cover its last box.
const PANELS = ".sw-picture, .sw-table-panel:not(:has(input)), .sw-text-panel:has(.sw-formula)";

function legendOf(panel) {
  if (!panel.matches(".sw-picture:not(.sw-chart-panel)")) return null; // a chart holds its own
  const holder = panel.closest(".sw-panel:has(.sw-legend)");
  return holder?.querySelector(".sw-legend") ?? null;
}

export class Corner {
  constructor(stage) {
    Object.assign(this, { stage, box: make(null, "div", { className: "sw-corner" }) });
    this.toggle = make(this.box, "button", { textContent: "Enlarge", onclick: () => this.enlarge(!this.isEnlarged) });
    for (const format of ["SVG", "PNG"]) {
      const onclick = () => savePicture([this.panel, legendOf(this.panel)].filter(Boolean), stage.surfaces, format);
      make(this.box, "button", { textContent: format, ariaLabel: `Save this panel as ${format}`, onclick });
    }
    for (const event of ["pointerover", "focusin"])
      stage.box.addEventListener(event, ({ target }) => this.offer(target.closest(PANELS)));
    stage.box.addEventListener(
      "pointerleave",
      ({ pointerType }) => pointerType === "touch" || this.isEnlarged || this.offer(null, true),
    );
    stage.player.box.addEventListener(
      "keydown",
      ({ key }) => key === "Escape" && this.isEnlarged && this.enlarge(false),
    );
  }

  offer(panel, orNone = false) {
    if (this.isEnlarged || panel === this.panel || !(panel || orNone)) return;
    this.panel = panel;
    if (!panel) return this.box.remove();
    panel.after(this.box); // so that it comes next for the Tab key
    this.place();
  }

  place() {
    const [inner, outer] = [this.panel, this.stage.box].map((box) => box.getBoundingClientRect());
    const below = Math.max(outer.bottom - inner.bottom - 12, 0);
    Object.assign(this.box.style, { right: `${outer.right - inner.right}px`, bottom: `${below}px` });
  }

  enlarge(isEnlarged) {
    this.isEnlarged = isEnlarged;
    this.legend?.classList.remove("sw-enlarged-legend");
    this.legend = isEnlarged ? legendOf(this.panel)?.closest(".sw-panel") : null;
    this.legend?.classList.add("sw-enlarged-legend");
    this.panel.classList.toggle("sw-enlarged", isEnlarged);
    this.stage.box.classList.toggle("sw-has-enlarged", isEnlarged);
    this.toggle.textContent = isEnlarged ? "Shrink" : "Enlarge";
    this.place();
  }

  // After a new frame, which may not have the panel.
  check() {
    if (!this.panel || this.panel.isConnected) return;
    if (this.isEnlarged) this.enlarge(false);
    this.offer(null, true);
  }
}
