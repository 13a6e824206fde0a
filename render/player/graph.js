// DOT, laid out by Graphviz.
export class GraphView {
  constructor(box, stage) {
    Object.assign(this, { box: Object.assign(box, { role: "img", tabIndex: 0 }), stage });
  }

  async show({ dot, alt }) {
    this.dot = dot;
    Object.assign(this.box, { ariaLabel: alt, ariaBusy: "true" });
    GraphView.graphviz ??= this.stage.library("viz.js").then(({ instance }) => instance());
    const graphviz = await GraphView.graphviz;
    this.box.replaceChildren(graphviz.renderSVGElement(this.dot));
    this.box.ariaBusy = "false";
  }
}
