// A box with `data-finds` hides each element whose `data-words` lack the start of some word that was typed.
export function find(box) {
  const typed = box.querySelector("[data-finds]")?.value.toLowerCase();
  if (typed === undefined) return;
  const stems = (typed.match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => word.replace(/(?<=...)(s|ed|ing)$/, ""));
  for (const each of box.querySelectorAll("[data-words]"))
    each.hidden = !stems.every((stem) => ` ${each.dataset.words}`.includes(` ${stem}`));
}
