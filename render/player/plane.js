// A plane: axes and layers on one canvas (render/plane.py).
import { assign } from "./dom.js";
import { PLACES, Surface } from "./surface.js";

const RULE = "rgba(138, 143, 152, 0.6)";
const GAP = 5; // pixels

// A text that begins as one of the `others` does keeps its end instead.
function shortened(pen, text, room, others = []) {
  const cut = (form) => {
    let letters = text.length;
    while (letters > 1 && pen.measureText(form(letters)).width > room) letters--;
    return letters;
  };
  if (pen.measureText(text).width <= room) return text;
  const head = text.slice(
    0,
    cut((letters) => `${text.slice(0, letters)}…`),
  );
  if (!others.some((other) => other !== text && other.startsWith(head))) return `${head}…`;
  return `…${text.slice(-cut((letters) => `…${text.slice(-letters)}`))}`;
}

// The ticks that fit, given how long each one is along its axis.
function spaced({ at, texts }, length, sizeOf) {
  let free = -Infinity;
  return texts.flatMap((text, index) => {
    const [middle, half] = [(at[index] * length) / PLACES, sizeOf(text) / 2];
    if (middle - half < free) return [];
    free = middle + half + GAP;
    return [[text, middle]];
  });
}

// The colours of a number, between its two ends.
function key(pen, { before, after, inks }, left, middle, room, size) {
  const start = left + pen.measureText(before).width + GAP;
  const step = Math.max(
    Math.min(Math.floor((left + room - start - pen.measureText(after).width - GAP) / inks.length), 4),
    1,
  );
  pen.textAlign = "left";
  pen.fillText(before, left, middle);
  pen.fillText(after, start + step * inks.length + GAP, middle);
  inks.forEach((fillStyle, index) => {
    Object.assign(pen, { fillStyle }).fillRect(
      Math.round(start) + step * index,
      middle - 0.35 * size,
      step,
      0.7 * size,
    );
  });
}

export class PlaneView {
  constructor(box, stage) {
    this.box = Object.assign(box, { role: "img", tabIndex: 0 });
    this.surface = new Surface(box, stage, (pen, look) => this.axes(pen, look));
    box.addEventListener("click", (event) => {
      const [{ pick, place }, row] = [this.panel, this.surface.rowAt(event)];
      if (pick && row !== undefined) return stage.act(pick, row);
      const shares = place && this.surface.at ? this.surface.shares(event) : [-1];
      if (shares.every((share) => share >= 0 && share <= 1)) stage.act(place, shares.join());
    });
  }

  show(panel) {
    this.panel = panel;
    assign(this.box, { ariaLabel: panel.alt });
    this.box.classList.toggle("sw-clickable", Boolean(panel.pick || panel.place));
    this.surface.show(panel.layers);
  }

  close() {
    this.surface.close();
  }

  axes(pen, { ink, size, fontFamily }) {
    const [{ x, y, title, ramp }, whole, line] = [this.panel, this.surface, size + GAP];
    const widthOf = (text) => pen.measureText(text).width;
    const ticks = Math.min(Math.max(0, ...y.texts.map(widthOf)), whole.width / 4);
    const left = Math.round((y.title ? line : 0) + ticks + GAP);
    const top = Math.round(GAP + line * [title, ramp].filter(Boolean).length);
    const [width, bottom] = [
      Math.round(whole.width - left - GAP),
      Math.round(whole.height - (x.title ? 2 * line : GAP)),
    ];
    const height = bottom - top;
    Object.assign(pen, { fillStyle: ink, strokeStyle: RULE, lineWidth: 1, textAlign: "center", textBaseline: "top" });
    pen.strokeRect(left - 0.5, top - 0.5, width + 1, height + 1);
    for (const [text, middle] of spaced(x, width, widthOf)) {
      pen.fillText(text, Math.min(left + middle, whole.width - widthOf(text) / 2), bottom + GAP);
    }
    // From the baseline, since browsers disagree on where the top of a line is, and then cut off its underscores.
    pen.save();
    pen.textBaseline = "alphabetic";
    pen.fillText(shortened(pen, x.title, width), left + width / 2, whole.height - GAP);
    pen.translate(0.9 * size, top + height / 2);
    pen.rotate(-Math.PI / 2);
    pen.fillText(shortened(pen, y.title, whole.height), 0, 0);
    pen.restore();
    Object.assign(pen, { textAlign: "right", textBaseline: "middle" });
    for (const [text, middle] of spaced(y, height, () => size - GAP)) {
      pen.fillText(shortened(pen, text, ticks, y.texts), left - GAP + 1, bottom - middle);
    }
    pen.save();
    Object.assign(pen, { font: `700 ${size * 1.1}px ${fontFamily}`, textAlign: "left", textBaseline: "bottom" });
    pen.fillText(shortened(pen, title, width), left, top - 3 - (ramp ? line : 0));
    pen.restore();
    if (ramp) key(pen, ramp, left, top - line / 2, width, size);
    return { left, top, width, height };
  }
}
