// A Plotly figure, drawn only when it changes, under a canvas for what changes at each step (render/charts.py).
import { assign, make } from "./dom.js";
import { MARKS } from "./marks.js";
import { PLACES, Surface } from "./surface.js";

// Pixels. A dot needs its radius, but that much of a line would show which way it goes next.
const PAST_UPTO = { ".mlayer": 4, ".mlayer .lines": 0 };
const CONFIG = { displayModeBar: false, showTips: false, doubleClick: false };
const GRID = "rgba(138, 143, 152, 0.25)";

function template({ ink, fontFamily, size }, paper) {
  const axis = { gridcolor: GRID, linecolor: GRID, ticklabelstandoff: 4, title: { font: { size: 1.05 * size } } };
  return {
    layout: {
      font: { family: fontFamily, size, color: ink },
      paper_bgcolor: "rgba(0, 0, 0, 0)",
      plot_bgcolor: "rgba(0, 0, 0, 0)",
      hovermode: "closest",
      hoverlabel: { bgcolor: paper, font: { color: ink } },
      xaxis: { ...axis, showgrid: false },
      yaxis: axis,
    },
  };
}

// From a value to its share of an axis.
function placer({ range, type }, values) {
  const scaled = (value) => (type === "log" ? Math.log10(value) : value);
  const [low, high] = range ?? [Math.min, Math.max].map((end) => end(...values.map(scaled)));
  return (value) => (value === null ? null : (scaled(value) - low) / (high - low));
}

export class ChartView {
  constructor(box, stage) {
    Object.assign(this, { box: Object.assign(box, { role: "img", tabIndex: 0 }), stage, plot: make(box, "div") });
    this.surface = new Surface(box, stage, (pen, look) => this.area ?? this.sketch(pen, look));
    this.surface.onRestyle = () => this.draw();
  }

  show(panel) {
    const isNew = panel.figure !== this.panel?.figure;
    this.panel = panel;
    assign(this.box, { ariaLabel: panel.alt });
    this.surface.show(panel.layers);
    if (isNew) this.draw();
    else this.veil();
  }

  close() {
    this.surface.close();
    this.isClosed = true;
    globalThis.Plotly?.purge(this.plot);
  }

  // Plotly is the largest thing to fetch and to start. Until it has drawn, the curves stand here without their axes.
  sketch(pen, { ink, size }) {
    const area = {
      left: 4 * size,
      top: 2.5 * size,
      width: this.surface.width - 5 * size,
      height: this.surface.height - 6 * size,
    };
    const { data, layout } = this.panel.figure;
    const curves = data.filter(({ line, x, y }) => line && x && y);
    const [across, up] = ["x", "y"].map((name) =>
      placer(
        layout[`${name}axis`],
        curves.flatMap((curve) => curve[name]),
      ),
    );
    const at = { x: (x) => area.left + x * area.width, y: (y) => area.top + (1 - y) * area.height };
    for (const { x, y, line } of curves) {
      const shown = x.map(across).map((share) => (share * PLACES > (this.panel.upto ?? Infinity) ? null : share));
      MARKS.lines(
        pen,
        { x: shown, y: y.map(up), colour: line.color, width: 2, opacity: 1, dashed: line.dash !== "solid" },
        at,
      );
    }
    pen.setLineDash([]);
    Object.assign(pen, { strokeStyle: GRID, fillStyle: ink, lineWidth: 1, textAlign: "center" });
    pen.strokeRect(area.left, area.top, area.width, area.height);
    pen.fillText("Drawing the chart…", at.x(0.5), 1.5 * size);
    return area;
  }

  async draw() {
    this.box.ariaBusy = "true";
    if (!globalThis.Plotly) {
      await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted))); // the rest of the stage first
      await this.stage.library("plotly-basic.min.js");
    }
    const { width, height, style } = this.surface;
    if (!width || !height || this.isClosed) return;
    const { data, layout } = structuredClone(this.panel.figure); // Plotly writes into what it is given
    const paper = getComputedStyle(this.box).getPropertyValue("--sw-paper");
    await globalThis.Plotly.react(
      this.plot,
      data,
      { ...layout, template: template(style, paper), width, height },
      CONFIG,
    );
    const area = this.plot.querySelector(".nsewdrag");
    if (!area) return;
    const [left, top, across, up] = ["x", "y", "width", "height"].map((name) => area[name].baseVal.value);
    this.area = { left, top, width: across, height: up };
    this.surface.paint();
    this.veil();
    this.box.ariaBusy = "false";
  }

  veil() {
    if (!this.area) return;
    for (const [marks, beyond] of Object.entries(PAST_UPTO)) {
      const edge = `${(this.panel.upto * this.area.width) / PLACES + beyond}px`;
      const shape = `polygon(-9px -9px, ${edge} -9px, ${edge} 9999px, -9px 9999px) view-box`;
      for (const layer of this.plot.querySelectorAll(`.cartesianlayer ${marks}`)) {
        layer.style.clipPath = Number.isFinite(this.panel.upto) ? shape : "";
      }
    }
  }
}
