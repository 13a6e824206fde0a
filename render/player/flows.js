// Dots that travel from one linked element to another, as rows do from a node to its children.
import { MOTION, make, mayMove } from "./dom.js";

// Where an element is, or where it will be once it has stopped gliding.
function centres(elements, box) {
  const moving = box
    .getAnimations({ subtree: true })
    .filter(({ effect }) => elements.some((element) => effect.target.contains(element)))
    .map((animation) => [animation, animation.currentTime]);
  for (const [animation] of moving) animation.currentTime = MOTION - 1;
  const origin = box.getBoundingClientRect();
  const found = elements.map((element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return [left + width / 2 - origin.left, top + height / 2 - origin.top];
  });
  for (const [animation, time] of moving) animation.currentTime = time;
  return found;
}

export function flow(layer, flows, links) {
  if (layer.firstChild) layer.replaceChildren();
  if (!flows.length || !mayMove()) return;
  const named = new Set(flows.flatMap(({ source, target }) => [source, target]));
  const elements = new Map([...named].map((link) => [link, links.find(link)]));
  const found = flows
    .map((one) => ({ ...one, ends: [elements.get(one.source), elements.get(one.target)] }))
    .filter(({ ends }) => ends.every(Boolean));
  const places = centres(
    found.flatMap(({ ends }) => ends),
    layer.parentElement,
  );
  found.forEach(({ colour, dots }, index) => {
    for (let count = 0; count < dots; count++) {
      const dot = make(layer, "i", { style: `background:${colour}` });
      const sway = 7 * (((count * 3 + index) % 5) - 2);
      const keyframes = places
        .slice(2 * index, 2 * index + 2)
        .map(([x, y]) => ({ translate: `${x + sway}px ${y}px`, opacity: 1 }));
      dot.animate(keyframes, { duration: MOTION, delay: (count * MOTION) / 2 / dots, easing: "ease-in" });
    }
  });
}
