// A canvas of layers, for planes and over charts. It glides between steps, and answers to the pointer.
import { MOTION, make, mayMove } from "./dom.js";
import { dotCount, each, MARKS } from "./marks.js";

export const PLACES = 10000; // along an axis, as in render/layers.py
const MOST_GLIDING = 700; // marks: more would make the next step wait
const NEAR = 12; // pixels

function between(from, to, share) {
  const blended = { ...to };
  for (const name of ["x", "y", "x1", "y1", "size", "opacity"]) {
    if (!Array.isArray(to[name]) || from[name] === to[name] || from[name]?.length !== to[name].length) continue;
    blended[name] = to[name].map((end, index) => {
      const start = from[name][index];
      return start === null || end === null ? end : start + (end - start) * share;
    });
  }
  return blended;
}

export class Surface {
  // `frame(pen, look)` may paint axes. It gives the plot's rectangle, or nothing if there is none yet.
  constructor(box, stage, frame) {
    Object.assign(this, { box, stage, frame, layers: [], painted: [], canvas: make(box, "canvas") });
    this.sizes = new ResizeObserver(([{ contentRect }]) => {
      Object.assign(this, { width: contentRect.width, height: contentRect.height });
      this.restyle();
    });
    this.sizes.observe(box);
    stage.surfaces.add(this);
    box.addEventListener("pointermove", (event) => this.hover(event));
    box.addEventListener("pointerleave", () => stage.links.point(null));
    box.addEventListener("pointerdown", (event) => this.grab(event));
  }

  close() {
    this.sizes.disconnect();
    this.stage.surfaces.delete(this);
    cancelAnimationFrame(this.gliding);
  }

  // Colours and type come from the page, so that a plot follows the theme and projector mode.
  restyle() {
    const { color, fontFamily, fontSize } = getComputedStyle(this.box);
    this.style = { ink: color, fontFamily, size: 0.85 * parseFloat(fontSize) };
    this.onRestyle?.();
    this.paint(this.layers);
  }

  show(layers) {
    cancelAnimationFrame(this.gliding);
    const origins = layers.map((layer) =>
      layer.key && layer.x?.length <= MOST_GLIDING && !this.layers.includes(layer)
        ? this.painted.find(
            ({ key, kind, x }) => key === layer.key && kind === layer.kind && x.length === layer.x.length,
          )
        : undefined,
    );
    this.layers = layers;
    this.box.classList.toggle("sw-draggable", Boolean(this.handle));
    const began = performance.now() - 30; // so that the very first paint has moved
    const glide = () => {
      const share = 1 - (1 - Math.min((performance.now() - began) / MOTION, 1)) ** 3;
      this.paint(layers.map((layer, index) => (origins[index] ? between(origins[index], layer, share) : layer)));
      if (share < 1) this.gliding = requestAnimationFrame(glide);
    };
    // A canvas asks for the page's styles, so it waits until the other panels have changed.
    queueMicrotask(() => this.layers === layers && (origins.some(Boolean) && mayMove() ? glide() : this.paint(layers)));
  }

  paint(layers = this.painted) {
    this.painted = layers;
    if (!this.width || !this.height) return;
    const [width, height] = [this.width, this.height].map((size) => Math.round(size * devicePixelRatio));
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    const pen = this.canvas.getContext("2d");
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, this.width, this.height);
    this.draw(pen, layers);
  }

  draw(pen, layers) {
    const { lit, pointed } = this.stage.links;
    const look = { ...this.style, lit, pointed, dialed: this.stage.dial.at };
    pen.font = `${look.size}px ${look.fontFamily}`;
    const plot = this.frame(pen, look);
    if (!plot) return;
    const { left, top, width, height } = plot;
    this.at = { ...plot, x: (x) => left + (x * width) / PLACES, y: (y) => top + height - (y * height) / PLACES };
    for (const layer of layers) {
      pen.save();
      if (layer.kind === "lines" || layer.kind === "boxes") {
        pen.beginPath();
        pen.rect(left, top, width, height);
        pen.clip();
      }
      MARKS[layer.kind](pen, layer, this.at, look);
      pen.restore();
    }
  }

  get handle() {
    return this.layers.find(({ kind }) => kind === "handle");
  }

  // Where an event is, as shares of the axes.
  shares({ clientX, clientY }) {
    const { left, top } = this.box.getBoundingClientRect();
    return [(clientX - left - this.at.left) / this.at.width, 1 - (clientY - top - this.at.top) / this.at.height];
  }

  // The number of the row whose dot is under an event, if any.
  rowAt(event) {
    if (!this.at) return;
    const [across, up] = this.shares(event).map((share) => share * PLACES);
    let [nearest, least] = [undefined, NEAR];
    for (const layer of this.layers.filter(({ rows }) => rows)) {
      for (let index = 0; index < dotCount(layer); index++) {
        if (layer.x[index] === null || layer.y[index] === null) continue;
        const gap = Math.hypot(
          this.at.x(layer.x[index]) - this.at.x(across),
          this.at.y(layer.y[index]) - this.at.y(up),
        );
        const distance = gap - each(layer.size, index) / 4;
        if (distance < least) [nearest, least] = [layer.rows[index], distance];
      }
    }
    return nearest;
  }

  hover(event) {
    const row = event.buttons ? undefined : this.rowAt(event);
    this.stage.links.point(row === undefined ? null : `r${row}`);
    this.box.title = row === undefined ? "" : `Row ${row}`;
  }

  grab(down) {
    if (!this.handle || !this.at || down.button) return;
    const [places, along] = this.handle.x ? [this.handle.x, 0] : [this.handle.y, 1];
    const follow = (event) => {
      const gaps = places.map((place) => Math.abs(place - this.shares(event)[along] * PLACES));
      this.stage.dial.turn(gaps.indexOf(Math.min(...gaps)));
    };
    const done = new AbortController();
    const release = () => {
      done.abort();
      this.stage.dial.release();
    };
    addEventListener("pointermove", follow, { signal: done.signal });
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, release, { signal: done.signal });
    follow(down);
  }
}
