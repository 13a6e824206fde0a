// A walkthrough's bar: its note, and the buttons that go through a step's beats and then to the next screen.
import { assign, fill, make } from "./dom.js";

// The screen that has been asked for, and the presses since. A host may make a new player for that screen.
let awaited = null;
const held = [];

export const isTurning = () => awaited !== null;

export class TourBar {
  constructor(player) {
    Object.assign(this, { player, box: make(player.box, "nav", { className: "sw-tour", hidden: true }) });
    this.box.setAttribute("aria-label", "Walkthrough");
    this.caption = make(this.box, "div");
    this.caption.setAttribute("aria-live", "polite");
    const button = (textContent, onclick, kind = "") =>
      make(this.box, "button", { textContent, onclick, className: `sw-button ${kind}` });
    this.previous = button("Previous", () => this.press(-1));
    this.onward = button(
      "Continue",
      () => (this.isAtEnd(1) ? this.turn(this.tour.stops) : this.press(1)),
      "sw-primary",
    );
    this.leave = button("Leave", () => this.turn(-1));
  }

  get tour() {
    return this.player.reply?.tour;
  }

  isAtEnd(direction) {
    const { stop, stops } = this.tour;
    return !(stop + direction >= 0 && stop + direction < stops) && this.player.beatTowards(direction) === undefined;
  }

  // From these buttons or the keys.
  press(direction) {
    if (isTurning()) held.push(direction);
    else if (!this.tour || this.player.beatTowards(direction) !== undefined) this.player.move(direction);
    else if (!this.isAtEnd(direction)) {
      awaited = this.tour.stop + direction;
      this.turn(awaited);
    }
  }

  turn(stop) {
    if (!this.player.host.turn?.(stop)) this.player.act("turn", String(stop));
  }

  // A reply has come. Unless the turn is still on its way, the presses that waited for it are made.
  resume() {
    if (!isTurning() || (this.tour?.stop !== awaited && this.player.isPending("turn"))) return;
    awaited = null;
    for (const direction of held.splice(0)) this.press(direction);
  }

  show() {
    const { tour, player } = this;
    // With no walkthrough, the bar may hold a banner, which brings its own buttons.
    const caption = tour?.caption ?? player.reply?.banner;
    assign(this.box, { hidden: !caption });
    this.box.classList.toggle("sw-banner", !tour);
    player.box.classList.toggle("sw-guided", Boolean(tour?.isGuided));
    if (caption && caption !== this.captioned) fill(this.caption, caption);
    this.captioned = caption;
    if (!tour) return;
    const canLeave = Boolean(player.host.send);
    assign(this.previous, { disabled: this.isAtEnd(-1) });
    assign(this.onward, {
      textContent: canLeave && this.isAtEnd(1) ? "Finish" : "Continue",
      disabled: !canLeave && this.isAtEnd(1),
    });
    assign(this.leave, { hidden: !canLeave });
  }
}
