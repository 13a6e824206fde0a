// Zooming and panning a tree's drawing.
import { clamp } from "./dom.js";

const LARGEST_FIT = 1.3;
const SMALLEST_FIT = 0.68; // under this, show the node in view at a readable size instead of everything
const SMALLEST_OVERVIEW = 0.4; // the same, when no node is in view
const READABLE = 0.8;
const [MARGIN, HEADROOM, NODE_HEIGHT] = [12, 100, 66];
const CORNER = { width: 130, height: 28 }; // that the zoom buttons cover

export class Viewport {
  constructor(box, sheet, drawing, onResize) {
    Object.assign(this, { box, drawing });
    this.sizes = new ResizeObserver(([{ contentRect }]) => {
      Object.assign(this, { width: contentRect.width, height: contentRect.height });
      this.box.classList.add("sw-still");
      onResize();
      requestAnimationFrame(() => this.box.classList.remove("sw-still"));
    });
    this.sizes.observe(box);
    sheet.addEventListener("pointerdown", (event) => this.drag(event));
    sheet.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
  }

  close() {
    this.sizes.disconnect();
  }

  // The whole drawing if it can be read; otherwise the part that `lineage` leads to.
  fit(size, root, lineage, whole) {
    if (!this.width) return;
    const fitting = Math.min(this.width / size.width, this.height / size.height, LARGEST_FIT);
    const isWhole = whole || fitting >= (lineage.length ? SMALLEST_FIT : SMALLEST_OVERVIEW);
    Object.assign(this, { scale: isWhole ? fitting : READABLE, tall: size.height, y: 0, isSteered: false });
    const fits = size.width * this.scale <= this.width + 1;
    this.x = this.width / 2 - (fits ? size.width / 2 : root.x) * this.scale;
    this.panTo(lineage);
    const isCovered = this.x + (root.x + root.half) * this.scale > this.width - CORNER.width;
    if (isCovered) this.y = Math.min(CORNER.height, isWhole ? this.height - size.height * this.scale : Infinity);
  }

  // Pan no further than it takes to show each place in turn.
  panTo(places) {
    if (!this.scale) return;
    for (const { x, y, half } of places) {
      this.x = clamp(this.x, (half + MARGIN - x) * this.scale, this.width - (x + half + MARGIN) * this.scale);
      const [above, below] = [Math.min(y, HEADROOM), clamp(this.tall - y, 0, NODE_HEIGHT)];
      this.y = clamp(this.y, (above - y) * this.scale, this.height - (y + below) * this.scale);
    }
    const transform = `translate(${this.x} ${this.y}) scale(${this.scale})`;
    if (this.drawing.getAttribute("transform") !== transform) this.drawing.setAttribute("transform", transform);
  }

  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const scale = clamp(this.scale * factor, 0.02, 4);
    this.x = x - ((x - this.x) * scale) / this.scale;
    this.y = y - ((y - this.y) * scale) / this.scale;
    Object.assign(this, { scale, isSteered: true });
    this.panTo([]);
  }

  wheel(event) {
    event.preventDefault();
    const { left, top } = this.box.getBoundingClientRect();
    this.zoom(Math.exp(-event.deltaY / 500), event.clientX - left, event.clientY - top);
  }

  drag(down) {
    const [x, y, done] = [this.x, this.y, new AbortController()];
    this.wasDragged = false;
    const follow = (move) => {
      const [across, along] = [move.clientX - down.clientX, move.clientY - down.clientY];
      this.wasDragged ||= Math.hypot(across, along) > 4;
      if (!this.wasDragged) return;
      this.box.classList.add("sw-still");
      Object.assign(this, { x: x + across, y: y + along });
      this.panTo([]);
    };
    const release = () => {
      done.abort();
      this.box.classList.remove("sw-still");
    };
    addEventListener("pointermove", follow, { signal: done.signal });
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, release, { signal: done.signal });
  }
}
