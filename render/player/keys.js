// The arrow keys and a clicker's, which go a step on or back.
const DIRECTIONS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };
const TYPING = "textarea, select, [contenteditable=true], input:not([type=range], [type=checkbox], [type=radio])";
const USES_ARROWS =
  "input[type=range], input[type=radio], [role=slider], [role=radiogroup], [role=tablist], [role=grid]";

function isBusy(element, key) {
  // A select box keeps the focus after a pick, when nobody is typing in it.
  if (element.matches?.("[role=combobox][aria-expanded=false]")) return false;
  return element.matches?.(TYPING) || (key.startsWith("Arrow") && element.closest?.(USES_ARROWS));
}

export function onStepKey(target, move, signal) {
  const press = (event) => {
    const direction = DIRECTIONS[event.key];
    if (!direction || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (isBusy(event.composedPath()[0], event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    move(direction);
  };
  target.addEventListener("keydown", press, { capture: true, signal });
}
