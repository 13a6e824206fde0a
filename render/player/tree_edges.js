// A tree's edges. They are moved here, frame by frame, since Safari has no transition of a path.
import { MOTION } from "./dom.js";
import { LABEL } from "./tree_fit.js";
import { shape } from "./vector.js";

const FOLDED = { stroke: "#8a8f98", "stroke-width": 1.2, "stroke-dasharray": "3 3" };

export class Edges {
  constructor(group) {
    Object.assign(this, { group, known: new Map() });
  }

  // The edge above each of these items.
  show(items, glides) {
    const old = this.known;
    this.known = new Map(
      items.map(({ key, node, over, x, y }) => {
        const to = [over.x, over.y + over.height, x, node ? y - LABEL : y];
        const { path = shape(this.group, "path"), now = to } = old.get(key) ?? {};
        for (const [name, value] of Object.entries(node?.edge ?? FOLDED))
          if (path.getAttribute(name) !== `${value}`) path.setAttribute(name, value);
        return [key, { path, from: now, to }];
      }),
    );
    for (const [key, { path }] of old) if (!this.known.has(key)) path.remove();
    this.clock?.cancel();
    const moves = glides && [...this.known.values()].some(({ from, to }) => `${from}` !== `${to}`);
    this.clock = moves ? this.group.animate(null, { duration: MOTION, easing: "ease" }) : null;
    this.draw();
  }

  draw() {
    cancelAnimationFrame(this.next);
    const share = this.clock?.effect.getComputedTiming().progress ?? 1;
    for (const edge of this.known.values()) {
      edge.now = edge.to.map((end, index) => end - (end - edge.from[index]) * (1 - share));
      const [x0, y0, x1, y1] = edge.now.map(Math.round);
      const d = `M${x0} ${y0}C${x0} ${(y0 + y1) / 2} ${x1} ${(y0 + y1) / 2} ${x1} ${y1}`;
      if (edge.path.getAttribute("d") !== d) edge.path.setAttribute("d", d);
    }
    if (share < 1) this.next = requestAnimationFrame(() => this.draw());
  }
}
