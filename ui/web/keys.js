// The arrow keys and a clicker press Back and Next. This also tells the page how tall its window is.
const DIRECTIONS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back" };
const TYPING = "textarea, [contenteditable=true], input:not([type=range], [type=checkbox], [type=radio])";
const USES_ARROWS = `input[type=range], input[type=radio], [role=slider], [role=radiogroup], [role=tablist],
  [data-testid=stDataFrame]`;
const NEAR_ENOUGH = 30; // pixels of height that are not worth a rerun

function isBusy(element, key) {
  const isArrow = key.startsWith("Arrow");
  // A select box keeps the focus after a pick, when nobody is typing in it.
  if (element.matches("[role=combobox][aria-expanded=false]")) return false;
  return element.matches(TYPING) || (isArrow && element.closest(USES_ARROWS));
}

function press(event) {
  const direction = DIRECTIONS[event.key];
  if (!direction || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (isBusy(event.composedPath()[0], event.key)) return;
  const button = ["walk", "step"].map((kind) => document.querySelector(`.st-key-${kind}-${direction} button`)).find(Boolean);
  if (!button) return;
  event.preventDefault();
  event.stopPropagation();
  button.click();
}

export default function ({ data, setTriggerValue }) {
  let timer;
  const measure = () => {
    // A phone's height changes as it scrolls, and its panels stack anyway.
    if (innerWidth > 700 && Math.abs(innerHeight - data) > NEAR_ENOUGH) setTriggerValue("height", innerHeight);
  };
  const resized = () => {
    clearTimeout(timer);
    timer = setTimeout(measure, 300);
  };
  window.splitwoodListeners?.abort();
  const listeners = (window.splitwoodListeners = new AbortController());
  document.addEventListener("keydown", press, { capture: true, signal: listeners.signal });
  window.addEventListener("resize", resized, { signal: listeners.signal });
  resized();

  // After a lost connection the server may be another, which knows no step until the whole page has run.
  const app = document.querySelector(".stApp");
  const reconnection = new MutationObserver(() => {
    if (app.dataset.testConnectionState === "CONNECTED") setTriggerValue("height", data);
  });
  reconnection.observe(app, { attributeFilter: ["data-test-connection-state"] });
  listeners.signal.addEventListener("abort", () => reconnection.disconnect());
}
