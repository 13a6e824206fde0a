// Nodes that leave a tree, or fade, fold into the nearest node above them that stays.
import { MOTION, grouped, mayMove } from "./dom.js";

const MOST_FOLDING = 64;
const NODES_OWN = ["class", "role", "tabindex", "data-node", "data-link", "aria-level", "aria-expanded"];

const isSolid = (element) => Boolean(element) && !element.classList.contains("faded");
const placeOf = (element) => element.style.transform;

// Call it before the nodes change. It gives the function to call with them afterwards.
export function folding(layer, known) {
  if (layer.firstChild) layer.replaceChildren();
  const solid = [...(mayMove() ? known : [])].filter(([, { element }]) => isSolid(element) && element.matches(".node"));
  const before = new Map(solid.map(([key, { markup, element }]) => [key, { markup, parent: element.dataset.parent }]));
  return (now) => {
    const stays = (key) => isSolid(now.get(key)?.element);
    const keeperOf = (key) => (before.has(key) && !stays(key) ? keeperOf(before.get(key).parent) : key);
    const leaving = [...before.keys()].filter((key) => !stays(key)).slice(0, MOST_FOLDING);
    // A subtree shrinks as one picture: each thing that moves by itself costs the browser a layer.
    for (const [keeper, keys] of grouped(leaving, keeperOf)) {
      const subtree = layer.appendChild(layer.cloneNode());
      subtree.innerHTML = keys.map((key) => before.get(key).markup).join("");
      for (const ghost of subtree.children) {
        for (const name of NODES_OWN) ghost.removeAttribute(name);
        ghost.querySelector(".badge")?.remove();
      }
      const end = `${placeOf(now.get(keeper)?.element ?? subtree.firstChild)} scale(0.01)`;
      const keyframes = { transform: ["translate(0px, 0px) scale(1)", end], opacity: [1, 0.15] };
      subtree.animate(keyframes, { duration: MOTION, easing: "ease-in-out" }).onfinish = () => subtree.remove();
    }
  };
}
