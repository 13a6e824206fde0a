// The arrow keys and a clicker press Back and Next. This also keeps the browser's history in order, and tells the page
// how tall its window is.
const DIRECTIONS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back" };
const TYPING = "textarea, [contenteditable=true], input:not([type=range], [type=checkbox], [type=radio])";
const USES_ARROWS = `input[type=range], input[type=radio], [role=slider], [role=radiogroup], [role=tablist],
  [data-testid=stDataFrame]`;
const NEAR_ENOUGH = 30; // pixels of height that are not worth a rerun
const PATIENCE = 2000; // milliseconds to wait for a step to show

const shared = (window.splitwoodKeys ??= { waiting: [], isStepping: false, hasActed: false });
const position = () => document.querySelector(".st-key-step-slider")?.textContent;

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
  if (event.repeat && shared.isStepping) return;
  // A button that is disabled now may be enabled by the time its turn comes, so the press waits without a click.
  if (shared.isStepping && button.closest(`.st-key-step-${direction}`)) shared.waiting.push(direction);
  else button.click();
}

// Streamlit counts clicks that arrive during one run as a single click, so each waits for the step before it.
async function takeTurns(event) {
  const holder = event.target.closest?.(".st-key-step-next, .st-key-step-back");
  if (!holder || !event.target.closest("button:enabled")) return;
  if (shared.isStepping) {
    event.stopPropagation();
    shared.waiting.push(holder.matches(".st-key-step-next") ? "next" : "back");
    return;
  }
  shared.isStepping = true;
  const [before, deadline] = [position(), Date.now() + PATIENCE];
  while (position() === before && Date.now() < deadline) await new Promise((resolve) => setTimeout(resolve, 15));
  shared.isStepping = false;
  while (shared.waiting.length && !shared.isStepping) document.querySelector(`.st-key-step-${shared.waiting.shift()} button`)?.click();
}

// One entry for each thing that the visitor does. Streamlit adds a page and its parameters apart and in either order,
// so Back could open one page with the parameters of another.
function record(...entry) {
  History.prototype[shared.hasActed ? "pushState" : "replaceState"].apply(history, entry);
  shared.hasActed = false;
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
  const early = { capture: true, signal: listeners.signal };
  for (const action of ["pointerup", "click", "keydown"]) window.addEventListener(action, () => (shared.hasActed = true), early);
  document.addEventListener("keydown", press, early);
  document.addEventListener("click", takeTurns, early);
  history.pushState = record;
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
