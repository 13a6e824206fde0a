// Shows one frame, and turns what the visitor does in it into actions.
import { Corner } from "./corner.js";
import { Dial } from "./dial.js";
import { FIELDS, make } from "./dom.js";
import { flow } from "./flows.js";
import { Links } from "./links.js";
import { Slot } from "./panels.js";

const written = ({ dataset: { cell } }, text) => (cell === undefined ? text : `${cell}=${text}`);
const sent = (field) =>
  field.matches("select")
    ? ([...field.options].find((option) => option.defaultSelected)?.value ?? "")
    : field.defaultValue;

export class Stage {
  constructor(player, tools) {
    Object.assign(this, { player, surfaces: new Set(), box: make(player.box, "div", { className: "sw-stage" }) });
    Object.assign(this, { panels: new Slot(this.box, this), tools: new Slot(tools, this), dial: new Dial(this) });
    this.links = new Links(this.box, () => this.repaint());
    this.corner = new Corner(this);
    this.flows = make(this.box, "div", { className: "sw-flows" });
    const on = (event, answer) => player.box.addEventListener(event, answer);
    on("click", (event) => this.click(event));
    on("input", ({ target }) => this.input(target));
    on("change", ({ target }) => this.commit(target));
    on("focusout", ({ target }) => this.commit(target));
    on("keydown", (event) => event.key === "Enter" && event.target.matches("input[data-action]") && this.enter(event));
  }

  // Leaving a box gives the arrow keys back to the stepper. A box that promises "next" goes on as Tab does.
  enter(event) {
    const controls = [...this.box.querySelectorAll("[data-action]")];
    const next = event.target.matches("[enterkeyhint=next]") && controls[controls.indexOf(event.target) + 1];
    if (!next) return event.target.blur();
    event.preventDefault(); // or the same key would press the button that gets the focus
    next.focus();
    next.select?.();
  }

  show(frame, isOnward) {
    this.dial.show(frame.dial);
    this.tools.show(frame.tools);
    this.panels.show(frame.stage);
    this.links.show(frame.within);
    this.corner.check();
    this.settle();
    flow(this.flows, isOnward ? frame.flows : [], this.links);
  }

  // Fields show what Python sent, which undoes a refused edit, unless an edit is still on its way.
  settle() {
    for (const field of this.player.box.querySelectorAll(`[data-action]:is(${FIELDS})`)) {
      const isAhead = field === this.typing || this.isPending(field.dataset.action, written(field, ""));
      if (!isAhead && field.value !== sent(field)) field.value = sent(field);
    }
    for (const control of this.player.host.send
      ? []
      : this.player.box.querySelectorAll("[data-action], [data-opens]")) {
      Object.assign(control, { disabled: true, title: "This needs the live app." }).removeAttribute("href");
    }
    this.dial.write();
  }

  click(event) {
    const control = event.target.closest("[data-action], [data-step], [data-opens]");
    if (!control || control.matches(FIELDS) || control.disabled) return;
    const { action, value, step } = control.dataset;
    if (step !== undefined) return this.player.go(Number(step));
    if (action !== undefined) return this.act(action, value ?? "");
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.act("open", control.getAttribute("href"));
  }

  input(field) {
    if (field.matches("[data-dial]")) return this.dial.turn(field.valueAsNumber);
    if (!field.dataset.action) return;
    this.typing = field;
    // The picture follows a slider while it is dragged, as fast as Python answers.
    if (field.type === "range" && !this.isPending(field.dataset.action))
      this.act(field.dataset.action, written(field, field.value));
  }

  commit(field) {
    if (field.matches("[data-dial]")) this.dial.release();
    if (field !== this.typing) return;
    this.typing = null;
    this.act(field.dataset.action, written(field, field.value));
  }

  act(name, value) {
    this.player.act(name, String(value));
  }

  isPending(name, start = "") {
    return this.player.reel.actions.some((action) => action.name === name && action.value.startsWith(start));
  }

  library(name) {
    return this.player.host.library(name);
  }

  repaint() {
    for (const surface of this.surfaces) surface.paint();
  }

  // After a change of theme or of type size.
  restyle() {
    for (const surface of this.surfaces) surface.restyle();
  }

  close() {
    this.panels.close();
  }
}
