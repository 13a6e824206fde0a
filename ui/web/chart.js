// A Plotly chart that is updated in place. Streamlit's own is rebuilt at every step, which is slow and flickers.
const CONFIG = { displayModeBar: false, showTips: false, doubleClick: false };
const GRID = "rgba(138, 143, 152, 0.25)";

function library() {
  window.splitwoodPlotly ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: "plotly.min.js", onerror: reject });
    script.onload = () => resolve(window.Plotly);
    document.head.append(script);
  });
  return window.splitwoodPlotly;
}

// Colours and type come from the page, so that a chart follows the theme and projector mode.
function template(box) {
  const style = getComputedStyle(box);
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const [ink, paper] = ["text", "background"].map((name) => style.getPropertyValue(`--st-${name}-color`).trim());
  const axis = { gridcolor: GRID, linecolor: GRID, ticklabelstandoff: 4, title: { font: { size: 0.9 * rem } } };
  return {
    layout: {
      font: { family: style.fontFamily, size: 0.85 * rem, color: ink },
      paper_bgcolor: "rgba(0, 0, 0, 0)",
      plot_bgcolor: "rgba(0, 0, 0, 0)",
      hovermode: "closest",
      hoverlabel: { bgcolor: paper, font: { color: ink } },
      xaxis: { ...axis, showgrid: false },
      yaxis: axis,
    },
  };
}

class Chart {
  constructor(parent) {
    this.box = parent.appendChild(Object.assign(document.createElement("div"), { className: "sw-chart", role: "img" }));
    this.plot = this.box.appendChild(document.createElement("div"));
    this.plot.addEventListener("pointerdown", (event) => this.locate(event));
    new ResizeObserver(([{ contentRect }]) => {
      if (!this.box.isConnected) return window.Plotly?.purge(this.plot);
      this.width = contentRect.width;
      this.draw();
    }).observe(this.box);
  }

  show({ figure, alt, height, isClickable }, send) {
    Object.assign(this, { figure, height, send: isClickable ? send : () => {} });
    this.box.ariaLabel = alt;
    this.box.style.height = `${height}px`;
    this.draw();
  }

  // Plotly reports clicks on markers only. A chart without hover labels reports any place in the plot instead.
  locate({ target, clientX, clientY, button }) {
    if (button || this.plot.layout?.hovermode !== false || !target.matches(".nsewdrag")) return;
    const { left, bottom, width, height } = target.getBoundingClientRect();
    const along = ({ range: [low, high] }, share) => low + share * (high - low);
    const { xaxis, yaxis } = this.plot.layout;
    this.send("click", { x: along(xaxis, (clientX - left) / width), y: along(yaxis, (bottom - clientY) / height) });
  }

  async draw() {
    this.box.ariaBusy = "true";
    const Plotly = await library();
    if (!this.width) return;
    const frame = { template: template(this.box), width: this.width, height: this.height };
    const wanted = this.figure + JSON.stringify(frame);
    if (wanted !== this.drawn) {
      const isFirst = !this.drawn;
      const { data, layout } = JSON.parse(this.figure);
      this.drawn = wanted;
      await Plotly.react(this.plot, data, { ...layout, ...frame }, CONFIG);
      if (isFirst) this.plot.on("plotly_click", ({ points: [{ x, y, customdata }] }) => this.send("click", { x, y, customdata }));
    }
    this.box.ariaBusy = "false";
  }
}

export default function ({ parentElement, data, setTriggerValue }) {
  parentElement.chart ??= new Chart(parentElement);
  parentElement.chart.show(data, setTriggerValue);
}
