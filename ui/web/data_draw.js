// A plane to draw points on. A point is [x, y, class]; the page gets them all after each stroke.
const SVG = "http://www.w3.org/2000/svg";
const GAP = 0.45; // between the points of a stroke, and the reach of the eraser
const SPRAY = 0.5; // how far a dragged point strays from the pointer
const STEPS = { ArrowLeft: [-0.5, 0], ArrowRight: [0.5, 0], ArrowUp: [0, 0.5], ArrowDown: [0, -0.5] };
const ERASER = -1;

function shape(parent, tag, attributes, textContent = "") {
  const element = parent.appendChild(document.createElementNS(SVG, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return Object.assign(element, { textContent });
}

class Plane {
  constructor(parent, { pens, side, most, points }) {
    Object.assign(this, { pens, side, most, points, pen: 0, history: [], cursor: [side / 2, side / 2] });
    const tools = parent.appendChild(document.createElement("div"));
    tools.style = "display: flex; flex-wrap: wrap; gap: 4px; margin-bottom: 4px";
    const button = (textContent, onclick) =>
      tools.appendChild(
        Object.assign(document.createElement("button"), { className: "sw-button", textContent, onclick }),
      );
    this.buttons = new Map(pens.map(({ name }, pen) => [pen, button(` ${name}`, () => this.take(pen))]));
    pens.forEach(({ colour, glyph }, pen) => {
      const mark = Object.assign(document.createElement("span"), { textContent: glyph, ariaHidden: true });
      mark.style.color = colour;
      this.buttons.get(pen).prepend(mark);
    });
    this.buttons.set(
      ERASER,
      button("Erase", () => this.take(ERASER)),
    );
    button("Undo", () => this.finish(this.history.pop() ?? this.points));
    button("Clear", () => {
      this.history.push(this.points);
      this.finish([]);
    });
    this.drawFrame(parent);
    this.status = Object.assign(parent.appendChild(document.createElement("p")), {
      className: "sw-note",
      role: "status",
    });
    this.take(0);
    this.paint();
  }

  drawFrame(parent) {
    const { side } = this;
    this.svg = shape(parent, "svg", {
      viewBox: `-0.9 -0.3 ${side + 1.2} ${side + 1.3}`,
      tabindex: 0,
      role: "application",
      "aria-label": "The plane. Arrow keys move a cursor, and Enter places a point.",
      fill: "currentColor",
      "font-size": 0.36,
      "text-anchor": "middle",
      "dominant-baseline": "central",
      style: "display: block; max-width: 100%; cursor: crosshair; touch-action: none; user-select: none; outline: none",
    });
    const line = { stroke: "#8a8f9855", "stroke-width": 0.02 };
    for (let tick = 0; tick <= side; tick += 2) {
      shape(this.svg, "path", { d: `M${tick} 0V${side}M0 ${tick}H${side}`, ...line });
      shape(this.svg, "text", { x: tick, y: side + 0.35 }, tick);
      shape(this.svg, "text", { x: -0.35, y: side - tick }, tick);
    }
    shape(this.svg, "text", { x: side / 2, y: side + 0.65 }, "x1");
    shape(this.svg, "text", { x: -0.6, y: side / 2 }, "x2");
    this.marks = shape(this.svg, "g", { "font-size": 0.45 });
    this.ring = shape(this.svg, "circle", { r: 0, fill: "none", stroke: "currentColor", "stroke-width": 0.05 });
    this.svg.onpointerdown = (event) => this.stroke(event);
    this.svg.onkeydown = (event) => this.key(event);
    this.svg.onkeyup = () => this.showCursor();
    this.svg.onblur = () => this.ring.setAttribute("r", 0);
  }

  take(pen) {
    this.pen = pen;
    for (const [own, button] of this.buttons) {
      button.ariaPressed = own === pen;
      button.style.boxShadow = own === pen ? "inset 0 0 0 2px var(--st-primary-color)" : "";
    }
  }

  stroke(down) {
    const place = ({ clientX, clientY }) => {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
      return [x, this.side - y];
    };
    let last = place(down);
    this.history.push(this.points);
    this.touch(last);
    this.svg.setPointerCapture(down.pointerId);
    this.svg.onpointermove = (move) => {
      const [x, y] = place(move);
      if (this.pen === ERASER) return this.touch([x, y]);
      if (Math.hypot(x - last[0], y - last[1]) < GAP) return;
      last = [x, y];
      this.touch(last.map((value) => value + SPRAY * (2 * Math.random() - 1)));
    };
    this.svg.onlostpointercapture = () => {
      this.svg.onpointermove = null;
      this.finish(this.points);
    };
  }

  key(event) {
    const step = STEPS[event.key];
    if (step) this.cursor = this.cursor.map((value, axis) => Math.min(Math.max(value + step[axis], 0), this.side));
    else if (event.key === "Enter" || event.key === " ") {
      this.history.push(this.points);
      this.touch(this.cursor);
      this.finish(this.points);
    } else return;
    event.preventDefault();
    this.showCursor();
  }

  showCursor() {
    const [x, y] = this.cursor;
    for (const [name, value] of Object.entries({ cx: x, cy: this.side - y, r: 0.3 }))
      this.ring.setAttribute(name, value);
  }

  touch(at) {
    const [x, y] = at.map((value) => Math.round(value * 10) / 10); // short enough to check by hand
    if (this.pen === ERASER) this.points = this.points.filter(([px, py]) => Math.hypot(px - x, py - y) > GAP);
    else if (Math.min(x, y) >= 0 && Math.max(x, y) <= this.side && this.points.length < this.most) {
      this.points = [...this.points, [x, y, this.pen]];
    }
    this.paint();
  }

  finish(points) {
    this.points = points;
    this.paint();
    this.send(points);
  }

  paint() {
    const { points, pens, side, most } = this;
    this.marks.replaceChildren();
    for (const [x, y, pen] of points)
      shape(this.marks, "text", { x, y: side - y, fill: pens[pen].colour }, pens[pen].glyph);
    const isTable = new Set(points.map((point) => point[2])).size > 1;
    this.status.textContent = isTable
      ? `${points.length} points${points.length < most ? "" : ", which is the limit"}.`
      : "Click or drag to place points. Two classes make a table.";
  }
}

export default function ({ data, parentElement, setStateValue }) {
  // The browser's points are ahead of the page's while a stroke is under way, so those only start the plane.
  if (parentElement.plane?.edition !== data.edition) {
    parentElement.replaceChildren();
    parentElement.plane = Object.assign(new Plane(parentElement, data), { edition: data.edition });
  }
  parentElement.plane.send = (points) => setStateValue("stroke", { edition: data.edition, points, time: Date.now() });
  parentElement.plane.svg.style.height = `${data.height}px`;
}
