// As much of a canvas's pen as the layers use, writing SVG.
export function shape(parent, name, attributes = {}) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  parent?.append(made);
  return made;
}

const ANCHORS = { left: "start", center: "middle", right: "end" };
const BASELINES = { top: "text-before-edge", middle: "central", bottom: "text-after-edge" };
const tenth = (number) => Math.round(number * 10) / 10;

export class VectorPen {
  constructor(group) {
    Object.assign(this, {
      group,
      saved: [],
      globalAlpha: 1,
      dash: [],
      ruler: new OffscreenCanvas(1, 1).getContext("2d"),
    });
  }

  save() {
    this.saved.push({ ...this });
  }
  restore() {
    Object.assign(this, this.saved.pop());
  }
  translate(x, y) {
    this.group = shape(this.group, "g", { transform: `translate(${x} ${y})` });
  }
  rotate(angle) {
    this.group = shape(this.group, "g", { transform: `rotate(${(angle * 180) / Math.PI})` });
  }
  rect(x, y, width, height) {
    this.window = { x, y, width, height, viewBox: `${x} ${y} ${width} ${height}` };
  }
  clip() {
    this.group = shape(this.group, "svg", this.window);
  }
  setLineDash(dash) {
    this.dash = dash;
  }
  beginPath() {
    this.d = "";
  }
  moveTo(x, y) {
    this.d += `M${tenth(x)} ${tenth(y)}`;
  }
  lineTo(x, y) {
    this.d += `${this.d ? "L" : "M"}${tenth(x)} ${tenth(y)}`;
  }
  arc(x, y, radius) {
    this.moveTo(x - radius, y);
    for (const across of [2 * radius, -2 * radius]) this.d += `a${radius} ${radius} 0 0 0 ${across} 0`;
  }
  closePath() {
    this.d += "Z";
  }
  fill() {
    shape(this.group, "path", { d: this.d, fill: this.fillStyle, opacity: this.globalAlpha });
  }
  stroke() {
    const line = {
      stroke: this.strokeStyle,
      "stroke-width": this.lineWidth,
      "stroke-dasharray": this.dash.join(" ") || "none",
    };
    shape(this.group, "path", { d: this.d, fill: "none", opacity: this.globalAlpha, ...line });
  }
  fillRect(x, y, width, height) {
    const d = `M${x} ${y}h${width}v${height}h${-width}Z`;
    shape(this.group, "path", { d, fill: this.fillStyle, opacity: this.globalAlpha, "shape-rendering": "crispEdges" });
  }
  strokeRect(x, y, width, height) {
    shape(this.group, "rect", { x, y, width, height, fill: "none", stroke: this.strokeStyle });
  }
  measureText(text) {
    return Object.assign(this.ruler, { font: this.font }).measureText(text);
  }
  fillText(text, x, y) {
    const placed = { x, y, "text-anchor": ANCHORS[this.textAlign], "dominant-baseline": BASELINES[this.textBaseline] };
    const fitted = { textLength: this.measureText(text).width, lengthAdjust: "spacingAndGlyphs" };
    shape(this.group, "text", { ...placed, ...fitted, fill: this.fillStyle, style: `font:${this.font}` }).textContent =
      text;
  }
}
