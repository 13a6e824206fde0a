// A button that saves an SVG as a PNG. The browser paints it, so the server needs no graphics library.
const SHARPNESS = 2;
const WIDEST = 16000;

async function save(svg) {
  const picture = new Image();
  picture.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await picture.decode();
  const scale = Math.min(SHARPNESS, WIDEST / Math.max(picture.width, picture.height));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [picture.width * scale, picture.height * scale];
  canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height);
  Object.assign(document.createElement("a"), { href: canvas.toDataURL(), download: "tree.png" }).click();
}

export default function ({ parentElement, data }) {
  const button = parentElement.querySelector("button") ?? parentElement.appendChild(document.createElement("button"));
  Object.assign(button, { className: "sw-button", textContent: "Tree as PNG", onclick: () => save(data) });
}
