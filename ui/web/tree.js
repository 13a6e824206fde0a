// Zooming, panning, folding and picking in a tree that the server has drawn and escaped (render/svg.py).
const LARGEST_FIT = 1.3;
const SMALLEST_FIT = 0.68; // under this, show the node in view at a readable size instead of everything
const SMALLEST_OVERVIEW = 0.4; // the same, when no node is in view
const READABLE = 0.8;
const [MARGIN, HEADROOM, NODE_HEIGHT] = [12, 100, 66];

const clamp = (value, low, high) => Math.max(Math.min(value, high), low);

class TreeView {
  constructor(parent) {
    this.box = parent.appendChild(document.createElement("div"));
    this.box.className = "sw-tree";
    this.stage = this.box.appendChild(document.createElement("div"));
    this.tools = this.box.appendChild(document.createElement("div"));
    this.tools.className = "sw-tools";
    const actions = [["+", "Zoom in", () => this.zoom(1.3)], ["−", "Zoom out", () => this.zoom(1 / 1.3)], ["Fit", "Fit the tree", () => this.fit(true)]];
    for (const [textContent, ariaLabel, onclick] of actions) {
      this.tools.append(Object.assign(document.createElement("button"), { textContent, ariaLabel, onclick }));
    }
    this.stage.addEventListener("pointerdown", (event) => this.drag(event));
    this.stage.addEventListener("click", (event) => this.click(event));
    this.stage.addEventListener("keydown", (event) => this.key(event));
    this.stage.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    new ResizeObserver(() => this.svg && this.fit()).observe(this.box);
  }

  show({ svg, height }, send) {
    this.send = send;
    this.box.style.height = `${height}px`;
    if (svg === this.markup) return;
    const held = this.stage.contains(document.activeElement) ? document.activeElement.dataset.node : undefined;
    this.stage.innerHTML = this.markup = svg;
    this.svg = this.stage.firstElementChild;
    const { width, height: tall } = this.svg.viewBox.baseVal;
    const isSameTree = this.width === width && this.tall === tall;
    Object.assign(this, { width, tall, nodes: [...this.svg.querySelectorAll(".node")] });
    this.svg.removeAttribute("viewBox");
    this.focused = this.svg.querySelector(".focus");
    const stop = this.nodes.find((node) => node.dataset.node === held) ?? this.focused ?? this.nodes[0];
    for (const node of this.nodes) node.setAttribute("tabindex", node === stop ? 0 : -1);
    if (held) stop.focus({ preventScroll: true });
    if (isSameTree) this.reveal(this.focused);
    else this.fit();
  }

  // The whole layout if it can be read, so that nodes stay put as the tree grows; otherwise the part in view.
  fit(whole = false) {
    const { clientWidth, clientHeight } = this.box;
    if (!clientWidth) return;
    const fitting = Math.min(clientWidth / this.width, clientHeight / this.tall, LARGEST_FIT);
    const isWhole = whole || fitting >= (this.focused ? SMALLEST_FIT : SMALLEST_OVERVIEW);
    this.scale = isWhole ? fitting : READABLE;
    const fits = this.width * this.scale <= clientWidth + 1;
    this.x = clientWidth / 2 - (fits ? this.width / 2 : this.place(this.nodes[0]).x) * this.scale;
    this.y = 0;
    this.panTo(this.lineage(this.focused));
    const root = this.place(this.nodes[0]);
    const isUnderTools = this.x + (root.x + root.half) * this.scale > this.tools.offsetLeft;
    const room = isWhole ? clientHeight - this.tall * this.scale : Infinity;
    if (isUnderTools) this.y = Math.min(this.tools.offsetHeight, room);
    this.reveal(this.focused);
  }

  // From the root down to the node.
  lineage(node) {
    const [byNumber, path] = [new Map(this.nodes.map((each) => [each.dataset.node, each])), []];
    for (; node && !path.includes(node); node = byNumber.get(node.dataset.parent)) path.unshift(node);
    return path;
  }

  place(node) {
    const { e, f } = node.transform.baseVal[0].matrix;
    return { x: e, y: f, half: node.querySelector(".paper").width.baseVal.value / 2 + MARGIN };
  }

  // Show the node's children, and then the node itself.
  reveal(node) {
    this.panTo(node ? [...this.nodes.filter((other) => other.dataset.parent === node.dataset.node), node] : []);
  }

  // Pan no further than it takes to show each node in turn.
  panTo(nodes) {
    const { clientWidth, clientHeight } = this.box;
    for (const { x, y, half } of this.scale ? nodes.map((node) => this.place(node)) : []) {
      this.x = clamp(this.x, (half - x) * this.scale, clientWidth - (x + half) * this.scale);
      const [above, below] = [Math.min(y, HEADROOM), Math.min(this.tall - y, NODE_HEIGHT)];
      this.y = clamp(this.y, (above - y) * this.scale, clientHeight - (y + below) * this.scale);
    }
    this.paint();
  }

  paint() {
    if (!this.scale) return;
    this.svg.querySelector(".drawing").setAttribute("transform", `translate(${this.x} ${this.y}) scale(${this.scale})`);
  }

  zoom(factor, x = this.box.clientWidth / 2, y = this.box.clientHeight / 2) {
    const scale = Math.min(Math.max(this.scale * factor, 0.02), 4);
    this.x = x - ((x - this.x) * scale) / this.scale;
    this.y = y - ((y - this.y) * scale) / this.scale;
    this.scale = scale;
    this.paint();
  }

  wheel(event) {
    event.preventDefault();
    const { left, top } = this.box.getBoundingClientRect();
    this.zoom(Math.exp(-event.deltaY / 500), event.clientX - left, event.clientY - top);
  }

  drag(down) {
    const [x, y, done] = [this.x, this.y, new AbortController()];
    this.dragged = false;
    const follow = (move) => {
      const [across, along] = [move.clientX - down.clientX, move.clientY - down.clientY];
      this.dragged ||= Math.hypot(across, along) > 4;
      if (!this.dragged) return;
      [this.x, this.y] = [x + across, y + along];
      this.paint();
    };
    addEventListener("pointermove", follow, { signal: done.signal });
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => done.abort(), { signal: done.signal });
  }

  click(event) {
    const node = event.target.closest(".node");
    if (node && !this.dragged) this.send(event.target.closest(".fold") ? "fold" : "pick", node.dataset.node);
  }

  key(event) {
    const node = event.target.closest(".node");
    if (!node || event.ctrlKey || event.metaKey || event.altKey) return;
    const move = (index) => {
      const next = this.nodes[index] ?? node;
      node.setAttribute("tabindex", -1);
      next.setAttribute("tabindex", 0);
      next.focus({ preventScroll: true });
      this.reveal(next);
    };
    const action = {
      ArrowDown: () => move(this.nodes.indexOf(node) + 1),
      ArrowUp: () => move(this.nodes.indexOf(node) - 1),
      Home: () => move(0),
      End: () => move(this.nodes.length - 1),
      Enter: () => this.send("pick", node.dataset.node),
      " ": () => node.querySelector(".fold") && this.send("fold", node.dataset.node),
      "+": () => this.zoom(1.3),
      "-": () => this.zoom(1 / 1.3),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}

export default function ({ parentElement, data, setTriggerValue }) {
  parentElement.treeView ??= new TreeView(parentElement);
  parentElement.treeView.show(data, setTriggerValue);
}
