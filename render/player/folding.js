// Nodes that leave a tree, or fade, fold into the nearest node above them that stays.
import { MOTION, mayMove } from "./dom.js";

const MOST_FOLDING = 64;

const isSolid = (element) => Boolean(element) && !element.classList.contains("faded");
const placeOf = (element) => element.getAttribute("transform").replace(/(\S+) (\S+)\)/, "$1px, $2px)");

// Call it before the nodes change. It gives the function to call with them afterwards.
export function folding(layer, known) {
  if (layer.firstChild) layer.replaceChildren();
  const solid = [...(mayMove() ? known : [])].filter(([, { element }]) => isSolid(element));
  const before = new Map(
    solid.map(([key, { markup, element }]) => [key, { markup, parent: Number(element.dataset.parent) }]),
  );
  return (now) => {
    const stays = (key) => isSolid(now.get(key)?.element);
    const leaving = [...before.keys()].filter((key) => !stays(key)).slice(0, MOST_FOLDING);
    if (!leaving.length) return;
    layer.innerHTML = leaving.map((key) => before.get(key).markup).join("");
    for (const [index, ghost] of [...layer.children].entries()) {
      let above = leaving[index];
      while (before.has(above) && !stays(above)) above = before.get(above).parent;
      const from = { transform: placeOf(ghost), opacity: 1 };
      const to = { transform: `${placeOf(now.get(above)?.element ?? ghost)} scale(0.4)`, opacity: 0.15 };
      for (const name of ghost.getAttributeNames()) ghost.removeAttribute(name); // it is no longer a node
      ghost.querySelector(".badge")?.remove();
      ghost.animate([from, to], { duration: MOTION, easing: "ease-in-out" }).onfinish = () => ghost.remove();
    }
  };
}
