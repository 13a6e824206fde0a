// First, Back, the slider, Next, Last and Play.
import { assign, make } from "./dom.js";

const BEAT = 1500; // milliseconds a step, when playing

export class Stepper {
  constructor(parent, player) {
    Object.assign(this, { player, box: make(parent, "div", { className: "sw-stepper" }) });
    const button = (textContent, onclick, kind = "") =>
      make(this.box, "button", { textContent, onclick, className: `sw-button ${kind}` });
    this.first = button("First", () => player.go(0));
    this.back = button("Back", () => player.move(-1));
    const track = make(this.box, "div", { className: "sw-track" });
    this.position = make(track, "span", { ariaHidden: "true" });
    this.slider = make(track, "input", {
      type: "range",
      min: 1,
      oninput: () => player.go(this.slider.valueAsNumber - 1),
    });
    this.next = button("Next", () => player.move(1), "sw-primary");
    this.last = button("Last", () => player.go(player.reply.steps - 1));
    this.play = button("Play", () => (this.timer ? this.pause() : this.start()));
  }

  show({ steps, noun, total, tour }, step, isFirst, isLast) {
    const position = `${noun} ${step + 1} of ${total ?? steps}`;
    assign(this.box, { hidden: (isFirst && isLast) || (steps === 1 && Boolean(tour?.isGuided)) });
    assign(this.position, { textContent: position });
    assign(this.slider, { max: String(steps), value: String(step + 1), ariaLabel: noun, ariaValueText: position });
    for (const button of [this.first, this.back]) assign(button, { disabled: isFirst });
    assign(this.next, { disabled: isLast });
    assign(this.last, { disabled: step === steps - 1 });
    if (isLast) this.pause();
  }

  start() {
    if (this.next.disabled) this.player.go(0);
    this.timer = setInterval(() => this.player.frame && this.player.move(1), BEAT);
    this.play.textContent = "Pause";
  }

  pause() {
    this.timer = clearInterval(this.timer);
    assign(this.play, { textContent: "Play" });
  }
}
