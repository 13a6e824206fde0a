// Panels as they stand on screen, saved as plain SVG that any editor opens, or as PNG.
import { make } from "./dom.js";
import { shape, VectorPen } from "./vector.js";

const SHARPNESS = 2;
const BORDER = 8; // pixels
const SVG_STYLES = ["fill", "stroke", "stroke-width", "opacity", "font-size", "font-family", "font-weight"];

// Each word where the browser has put it, and as wide, since the viewer may have other fonts.
function traceWords(group, text, style) {
  const [range, parent] = [document.createRange(), text.parentElement];
  const isItalic = style.fontStyle === "italic" || (parent.localName === "mi" && text.length === 1);
  const font = `font:${isItalic ? "italic" : ""} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}, sans-serif`;
  for (const word of text.data.matchAll(/\S+/g)) {
    range.setStart(text, word.index);
    range.setEnd(text, word.index + word[0].length);
    const { left, top, width, height } = range.getBoundingClientRect();
    // Safari and Firefox misplace a sign within the space around it, so it goes in the middle of that.
    const around = parent.localName === "mo" ? parent.getBoundingClientRect() : { left, width };
    const place = {
      x: around.left + (around.width - width) / 2,
      y: top + height / 2,
      "dominant-baseline": "central",
      textLength: width,
      lengthAdjust: "spacingAndGlyphs",
    };
    shape(group, "text", { ...place, fill: style.color, style: font }).textContent = word[0];
  }
}

function traceDrawing(group, svg, { x, y, width, height }) {
  const copy = svg.cloneNode(true);
  const copies = [copy, ...copy.querySelectorAll("*")];
  [svg, ...svg.querySelectorAll("*")].forEach((part, index) => {
    const style = getComputedStyle(part);
    for (const name of SVG_STYLES) copies[index].style?.setProperty(name, style.getPropertyValue(name));
  });
  for (const [name, value] of Object.entries({ x, y, width, height })) copy.setAttribute(name, value);
  group.append(copy);
}

// What MathML draws that is no character: a fraction's bar, and a root's sign.
function traceRules(group, element, { left, right, top, bottom }, stroke) {
  const first = element.firstElementChild.getBoundingClientRect();
  const bar = (first.bottom + element.lastElementChild.getBoundingClientRect().top) / 2;
  const root = `M${left} ${(top + bottom) / 2}L${(left + first.left) / 2} ${bottom}L${first.left} ${top + 1}H${right}`;
  shape(group, "path", { d: element.localName === "mfrac" ? `M${left} ${bar}H${right}` : root, fill: "none", stroke });
}

function trace(group, element, surfaces) {
  const [style, box] = [getComputedStyle(element), element.getBoundingClientRect()];
  if (style.display === "none" || style.visibility === "hidden") return;
  const { x, y, width, height } = box;
  if (element.localName === "svg") return traceDrawing(group, element, box);
  const surface = [...surfaces].find(({ canvas }) => canvas === element);
  if (surface)
    return surface.draw(new VectorPen(shape(group, "g", { transform: `translate(${x} ${y})` })), surface.layers);
  if (element.matches(".sw-zoom")) return;
  const own = shape(group, "g", { opacity: style.opacity });
  if (style.backgroundColor !== "rgba(0, 0, 0, 0)")
    shape(own, "rect", { x, y, width, height, fill: style.backgroundColor });
  if (element.matches("mfrac, msqrt")) traceRules(own, element, box, style.color);
  if (element.matches("input"))
    shape(own, "text", { x: x + 5, y: y + height * 0.75, fill: style.color, style: `font:${style.font}` }).textContent =
      element.value;
  for (const child of element.childNodes) {
    if (child.nodeType === Node.TEXT_NODE) traceWords(own, child, style);
    else trace(own, child, surfaces);
  }
}

// The elements, one under another.
function pictureOf(elements, surfaces) {
  const svg = shape(null, "svg");
  shape(svg, "rect", {
    width: "100%",
    height: "100%",
    fill: getComputedStyle(elements[0].closest(".sw-player")).backgroundColor,
  });
  let [right, bottom] = [0, BORDER];
  for (const element of elements) {
    const { x, y, width, height } = element.getBoundingClientRect();
    trace(
      shape(svg, "svg", { x: BORDER, y: bottom, width, height, viewBox: `${x} ${y} ${width} ${height}` }),
      element,
      surfaces,
    );
    [right, bottom] = [Math.max(right, width + 2 * BORDER), bottom + height + BORDER];
  }
  svg.setAttribute("width", Math.ceil(right));
  svg.setAttribute("height", Math.ceil(bottom));
  return new XMLSerializer().serializeToString(svg);
}

export async function savePicture(elements, surfaces, format) {
  let href = `data:image/svg+xml,${encodeURIComponent(pictureOf(elements, surfaces))}`;
  if (format === "PNG") {
    const image = make(null, "img", { src: href });
    await image.decode();
    const canvas = make(null, "canvas", { width: image.width * SHARPNESS, height: image.height * SHARPNESS });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    href = canvas.toDataURL();
  }
  make(null, "a", { href, download: `panel.${format.toLowerCase()}` }).click();
}
