// The arrow keys and a clicker's, which go a step on or back.
const DIRECTIONS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };
const TYPING = "textarea, [contenteditable=true], input:not([type=range], [type=checkbox], [type=radio])";
const SLIDING = "input[type=range], [role=slider], [role=grid]";
const CHOOSING = "select, input[type=radio], [role=radiogroup], [role=tablist]";

// A choice keeps the focus after a click. Only for one who came to it by keyboard do the arrows change it.
let hasTabbed = true;

function isBusy(element, key) {
  if (element.matches?.("[role=combobox][aria-expanded=false]")) return false;
  const usesArrows = element.closest?.(SLIDING) || (hasTabbed && element.closest?.(CHOOSING));
  return element.matches?.(TYPING) || (key.startsWith("Arrow") && usesArrows);
}

export function onStepKey(target, move, signal) {
  const press = (event) => {
    hasTabbed ||= event.key === "Tab";
    const direction = DIRECTIONS[event.key];
    if (!direction || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (isBusy(event.composedPath()[0], event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    move(direction);
  };
  target.addEventListener("pointerdown", () => (hasTabbed = false), { capture: true, signal });
  target.addEventListener("keydown", press, { capture: true, signal });
}
