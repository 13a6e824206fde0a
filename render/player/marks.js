// How each kind of layer is painted (render/layers.py). `at` turns places along the axes into pixels.
const CROWD = 600; // dots
const DIMMED = 0.18;
const EDGE = "#30343c";
const ACCENT = "#8257e6";

const around = (corners, turn, reach) =>
  Array.from({ length: corners }, (_, index) => {
    const angle = turn + (2 * Math.PI * index) / corners;
    return [Math.sin(angle) * reach(index), -Math.cos(angle) * reach(index)];
  });
const QUARTER = [
  [-0.4, -1.2],
  [0.4, -1.2],
  [0.4, -0.4],
];
const OUTLINES = {
  square: around(4, Math.PI / 4, () => 1.28),
  diamond: around(4, 0, () => 1.28),
  "diamond-ring": around(4, 0, () => 1.28),
  "triangle-up": around(3, 0, () => 1.35),
  "triangle-down": around(3, Math.PI, () => 1.35),
  star: around(10, 0, (index) => (index % 2 ? 0.6 : 1.45)),
  cross: [(x, y) => [x, y], (x, y) => [-y, x], (x, y) => [-x, -y], (x, y) => [y, -x]].flatMap((turn) =>
    QUARTER.map(([x, y]) => turn(x, y)),
  ),
};

export const each = (values, index) => values[values.length > 1 ? index : 0];
export const dotCount = ({ x, y }) => (x.length && y.length ? Math.max(x.length, y.length) : 0);

function outline(pen, shape, x, y, radius) {
  pen.beginPath();
  if (shape === "x") {
    for (const lean of [radius, -radius]) {
      pen.moveTo(x - radius, y - lean);
      pen.lineTo(x + radius, y + lean);
    }
  } else if (OUTLINES[shape]) {
    for (const [across, down] of OUTLINES[shape]) pen.lineTo(x + across * radius, y + down * radius);
    pen.closePath();
  } else pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function dots(pen, layer, at, { lit, pointed }) {
  const { rows, styles, looks } = layer;
  const isRow = /^r\d/.test(pointed);
  const isSome = lit.size > 0 && !isRow && rows?.some((row) => lit.has(`r${row}`));
  const count = dotCount(layer);
  const order = Array.from({ length: count }, (_, index) => index);
  if (count > CROWD) order.sort((a, b) => each(looks, a) - each(looks, b)); // a change of colour costs more than a dot
  let [look, opacity] = [];
  for (const index of order) {
    const [x, y] = [each(layer.x, index), each(layer.y, index)];
    if (x === null || y === null) continue;
    const [colour, shape] = styles[each(looks, index)];
    const isHollow = shape.endsWith("ring") || shape === "x";
    if (look !== each(looks, index)) {
      look = each(looks, index);
      Object.assign(pen, {
        fillStyle: colour,
        strokeStyle: isHollow ? colour : EDGE,
        lineWidth: isHollow ? (count > 1 ? 1.4 : 2.5) : 0.6,
      });
    }
    const wanted = isSome ? (lit.has(`r${rows[index]}`) ? 1 : DIMMED) : each(layer.opacity, index);
    if (wanted !== opacity) pen.globalAlpha = wanted;
    opacity = wanted;
    if (shape === "square" && count > CROWD) {
      const side = 0.9 * each(layer.size, index);
      pen.fillRect(at.x(x) - side / 2, at.y(y) - side / 2, side, side);
      continue;
    }
    outline(pen, shape, at.x(x), at.y(y), each(layer.size, index) / 2);
    if (!isHollow) pen.fill();
    if (isHollow || count <= CROWD) pen.stroke(); // in a crowd, edges cost as much as the dots and only darken them
  }
  const index = isRow && rows ? rows.indexOf(Number(pointed.slice(1))) : -1;
  if (index < 0 || layer.x[index] === null || layer.y[index] === null) return;
  Object.assign(pen, { globalAlpha: 1, strokeStyle: ACCENT, lineWidth: 3 });
  outline(pen, "ring", at.x(layer.x[index]), at.y(layer.y[index]), each(layer.size, index) / 2 + 6);
  pen.stroke();
}

function arrowhead(pen, [x0, y0], [x1, y1]) {
  const [angle, length] = [Math.atan2(y1 - y0, x1 - x0), Math.min(7, Math.hypot(x1 - x0, y1 - y0) / 2)];
  for (const side of [-0.5, 0.5]) {
    pen.moveTo(x1, y1);
    pen.lineTo(x1 - length * Math.cos(angle + side), y1 - length * Math.sin(angle + side));
  }
}

function lines(pen, layer, at) {
  Object.assign(pen, {
    strokeStyle: layer.colour,
    lineWidth: layer.width,
    globalAlpha: layer.opacity,
    lineJoin: "round",
  });
  pen.setLineDash(layer.dashed ? [5, 4] : []);
  pen.beginPath();
  let piece = [];
  for (let index = 0; index <= layer.x.length; index++) {
    if ((layer.x[index] ?? null) !== null && layer.y[index] !== null) {
      piece.push([at.x(layer.x[index]), at.y(layer.y[index])]);
      pen[piece.length > 1 ? "lineTo" : "moveTo"](...piece.at(-1));
      continue;
    }
    if (layer.arrows && piece.length > 1) arrowhead(pen, ...piece.slice(-2));
    piece = [];
  }
  pen.stroke();
}

function boxes(pen, layer, at, { lit }) {
  layer.colours.forEach((fillStyle, index) => {
    const [x, y] = [at.x(each(layer.x, index)), at.y(each(layer.y, index))];
    const globalAlpha = lit.has(layer.links[index]) ? Math.min(layer.opacity + 0.3, 1) : layer.opacity;
    Object.assign(pen, { fillStyle, globalAlpha });
    const box = [x, y, at.x(each(layer.x1, index)) - x, at.y(each(layer.y1, index)) - y];
    pen.fillRect(...box);
    // A stronger shade would pass for another number.
    if (layer.opacity > 0.5 && lit.has(layer.links[index]))
      Object.assign(pen, { globalAlpha: 1, strokeStyle: ACCENT, lineWidth: 4 }).strokeRect(...box);
  });
}

// Each run of cells is one rectangle. Edges fall on whole pixels, or they would show as seams.
function regions(pen, { shape: [up, across], starts, fills, inks }, { left, top, width, height }) {
  const edges = (cells, from, size) =>
    Array.from({ length: cells + 1 }, (_, cell) =>
      Math.round(from + size * (cells > 1 ? Math.min(Math.max((cell - 0.5) / (cells - 1), 0), 1) : cell)),
    );
  const [xs, ys] = [edges(across, left, width), edges(up, top, height)];
  const paints = inks.map(([red, green, blue, alpha]) => `rgba(${red},${green},${blue},${(alpha / 255).toFixed(3)})`);
  starts.forEach((start, run) => {
    pen.fillStyle = paints[fills[run]];
    const end = starts[run + 1] ?? up * across;
    for (let cell = start; cell < end; cell += across - (cell % across)) {
      const [row, column] = [Math.floor(cell / across), cell % across];
      const last = Math.min(column + end - cell, across);
      pen.fillRect(xs[column], ys[row], xs[last] - xs[column], ys[row + 1] - ys[row]);
    }
  });
}

function label(pen, { x, y, text, colour, isTag }, at, { ink, size }) {
  const half = pen.measureText(text).width / 2;
  if (isTag) {
    Object.assign(pen, { fillStyle: "#ffffffd9", textAlign: "center", textBaseline: "middle" });
    pen.fillRect(at.x(x[0]) - half - 3, at.y(y[0]) - 0.65 * size, 2 * half + 6, 1.3 * size);
    return Object.assign(pen, { fillStyle: EDGE }).fillText(text, at.x(x[0]), at.y(y[0]));
  }
  Object.assign(pen, { fillStyle: colour ?? ink, textAlign: "center", textBaseline: "bottom" });
  const across = Math.max(Math.min(at.x(x[0]), at.left + at.width - half), at.left + half);
  pen.fillText(text, across, Math.max(Math.min(at.y(y[0]), at.top + at.height) - 8, at.top + 16));
}

// What shows the dial's place: a line across the plot with a knob, or a dot on a curve.
function handle(pen, { x, y, span, levels, reach }, at, { dialed }) {
  levels.forEach(({ [dialed]: level }, side) => {
    lines(pen, { x: [reach[side], x[dialed]], y: [level, level], colour: ACCENT, width: 3, opacity: 1 }, at);
  });
  const [from, to] = span;
  const ends = !y
    ? [x[dialed], from, x[dialed], to]
    : !x
      ? [from, y[dialed], to, y[dialed]]
      : [x[dialed], 0, x[dialed], y[dialed]];
  lines(pen, { x: [ends[0], ends[2]], y: [ends[1], ends[3]], colour: ACCENT, width: x && y ? 1 : 3, opacity: 1 }, at);
  const knob = x && y ? ends.slice(2) : [(ends[0] + ends[2]) / 2, (ends[1] + ends[3]) / 2];
  Object.assign(pen, { fillStyle: ACCENT, strokeStyle: "#fff", lineWidth: 2 });
  outline(pen, "circle", at.x(knob[0]), at.y(knob[1]), 7);
  pen.fill();
  pen.stroke();
}

export const MARKS = { dots, lines, boxes, regions, label, handle };
