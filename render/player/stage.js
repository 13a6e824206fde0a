// Shows one frame, and turns what the visitor does in it into actions.
import { Corner } from "./corner.js";
import { Dial } from "./dial.js";
import { FIELDS, make } from "./dom.js";
import { find } from "./finding.js";
import { flow } from "./flows.js";
import { Links } from "./links.js";
import { Slot } from "./panels.js";

const MOST_BYTES = 25e6; // of a file, unless its field says otherwise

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
    on("change", ({ target }) => (target.type === "file" ? this.sendFile(target) : this.commit(target)));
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
    const dialed = this.dial.at;
    this.dial.show(frame.dial);
    this.tools.show(frame.tools);
    this.panels.show(frame.stage);
    this.links.show(frame.within);
    // A plot is the same part at every position of the dial, so it was not drawn again.
    if (this.dial.at !== dialed) queueMicrotask(() => this.repaint());
    this.corner.check();
    find(this.box);
    this.settle();
    flow(this.flows, isOnward ? frame.flows : [], this.links);
  }

  // A field shows what Python sent, unless an edit is on its way, or was refused and waits to be mended.
  settle() {
    const { player } = this;
    for (const field of player.box.querySelectorAll(`[data-action]:is(${FIELDS}):not([type=file])`)) {
      const { action, cell } = field.dataset;
      const refused = player.hasMoved ? undefined : player.reply?.refused?.[cell ? `${action}/${cell}` : action];
      const wanted = refused?.slice(written(field, "").length) ?? sent(field);
      if (field !== this.typing && !player.isPending(action, cell) && field.value !== wanted) field.value = wanted;
      if (refused !== undefined) field.setAttribute("aria-invalid", true);
      else if (this.box.contains(field)) field.removeAttribute("aria-invalid");
    }
    const controls = "[data-action], [data-opens]";
    for (const control of player.isFixed ? (player.host.send ? this.box : player.box).querySelectorAll(controls) : [])
      Object.assign(control, { disabled: true, title: "This needs the live app." }).removeAttribute("href");
    for (const link of player.host.fileOf
      ? player.box.querySelectorAll("[href][data-opens]:not([data-address])")
      : []) {
      link.dataset.address = link.getAttribute("href");
      link.href = player.host.fileOf(link.dataset.address);
    }
    this.dial.write();
  }

  click(event) {
    const control = event.target.closest("[data-action], [data-step], [data-opens]");
    if (!control || control.matches(FIELDS) || control.disabled) return;
    const { action, value, step, opens } = control.dataset;
    if (step !== undefined) return this.player.go(Number(step));
    if (action !== undefined) return this.act(action, value ?? "");
    if (event.ctrlKey || event.metaKey || event.shiftKey || !this.player.host.send) return;
    event.preventDefault();
    const address = control.dataset.address ?? control.getAttribute("href");
    if (!this.player.host.open?.(address)) this.act("open", `${address}\n${opens}`);
  }

  input(field) {
    if (field.matches("[data-finds]")) return find(this.box);
    if (field.matches("[data-dial]")) return this.dial.turn(field.valueAsNumber);
    if (!field.dataset.action || field.type === "file") return;
    this.typing = field;
    // The picture follows a slider while it is dragged, as fast as Python answers.
    if (field.type === "range" && !this.player.isPending(field.dataset.action)) this.send(field);
  }

  commit(field) {
    if (field.matches("[data-dial]")) this.dial.release();
    if (field !== this.typing) return;
    this.typing = null;
    this.send(field);
  }

  send(field) {
    this.player.act(field.dataset.action, written(field, field.value), field.dataset.cell ?? "");
  }

  // A file goes as its name and, on another line, its content in Base 64. Python refuses one past `data-most`.
  sendFile(field) {
    const [file] = field.files;
    if (!file) return;
    const reader = new FileReader();
    reader.onloadend = () => this.act(field.dataset.action, `${file.name}\n${reader.result?.split(",").pop() ?? ""}`);
    reader.readAsDataURL(file.slice(0, Number(field.dataset.most ?? MOST_BYTES) + 1));
    field.value = "";
  }

  act(name, value) {
    this.player.act(name, String(value));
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
