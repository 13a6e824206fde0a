// Zooming and panning a tree's drawing.
import { clamp } from "./dom.js";

const MARGIN = 12;

export class Viewport {
  // `onResize()` and `onZoom(factor, x, y)` are the tree's, which decides what a new size or scale can show.
  constructor(box, sheet, drawing, onResize, onZoom) {
    Object.assign(this, { box, drawing, onZoom });
    this.sizes = new ResizeObserver(([{ contentRect }]) => {
      Object.assign(this, { width: contentRect.width, height: contentRect.height });
      this.box.classList.add("sw-still");
      onResize();
      requestAnimationFrame(() => this.box.classList.remove("sw-still"));
    });
    this.sizes.observe(sheet);
    sheet.addEventListener("pointerdown", (event) => this.drag(event));
    sheet.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
  }

  close() {
    this.sizes.disconnect();
  }

  // The style glides in every browser, and the attribute is for a saved picture.
  go(changes) {
    const { x, y, scale } = Object.assign(this, changes);
    const transform = `translate(${x} ${y}) scale(${scale})`;
    if (this.drawing.getAttribute("transform") === transform) return;
    this.drawing.setAttribute("transform", transform);
    this.drawing.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
  }

  // Pan no further than it takes to show an item.
  reveal({ x, y, left, right, height }) {
    const along = (now, low, high, room) => clamp(now, MARGIN - low * this.scale, room - MARGIN - high * this.scale);
    this.go({ x: along(this.x, x - left, x + right, this.width), y: along(this.y, y, y + height, this.height) });
  }

  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const scale = clamp(this.scale * factor, 0.02, 4);
    const by = scale / this.scale;
    this.go({ x: x - (x - this.x) * by, y: y - (y - this.y) * by, scale, isSteered: true });
  }

  wheel(event) {
    event.preventDefault();
    const { left, top } = this.box.getBoundingClientRect();
    this.onZoom(Math.exp(-event.deltaY / 500), event.clientX - left, event.clientY - top);
  }

  drag(down) {
    const [x, y, done] = [this.x, this.y, new AbortController()];
    this.wasDragged = false;
    const follow = (move) => {
      const [across, along] = [move.clientX - down.clientX, move.clientY - down.clientY];
      this.wasDragged ||= Math.hypot(across, along) > 4;
      if (!this.wasDragged) return;
      this.box.classList.add("sw-still");
      this.go({ x: x + across, y: y + along });
    };
    const release = () => {
      done.abort();
      this.box.classList.remove("sw-still");
    };
    addEventListener("pointermove", follow, { signal: done.signal });
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, release, { signal: done.signal });
  }
}
