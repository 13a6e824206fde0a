// A phone's answer to the room's question: one option, or a share for each.
import { assign, make } from "../../render/player/dom.js";

export class Ballot {
  constructor(parent, send) {
    Object.assign(this, {
      send,
      box: make(parent, "section", { className: "sw-ballot", ariaLabel: "Your answer", hidden: true }),
    });
  }

  show(poll) {
    if (poll?.id !== this.poll?.id) this.build(poll);
    this.poll = poll;
    if (!poll) return;
    const { mine, right, tally, options } = poll;
    if (right || this.isConfirmed(mine)) this.unconfirmed = null;
    this.buttons.forEach((button, index) => {
      const textContent = right
        ? `${right.includes(index) ? "✓ " : ""}${options[index]}: ${tally[index]}`
        : options[index];
      assign(button, { textContent, disabled: Boolean(right), ariaPressed: String(mine?.[index] === 1) });
      button.classList.toggle("sw-right", Boolean(right?.includes(index)));
    });
    assign(this.more, { hidden: !poll.takesShares || Boolean(right) });
    this.verdict.textContent = this.words(poll);
  }

  isConfirmed(mine) {
    const weights = this.unconfirmed?.answer ?? [];
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    return Boolean(mine) && weights.every((weight, index) => mine[index] === weight / total);
  }

  words({ mine, right, options }) {
    if (this.unconfirmed) return "Sending…";
    if (!mine) return right ? "You gave no answer." : "Your answer:";
    const said = options.flatMap((option, index) => {
      if (!mine[index]) return [];
      return mine[index] === 1 ? option : `${option} ${Math.round(100 * mine[index])}%`;
    });
    if (!right) return `You said ${said.join(", ")}. You can change it until the reveal.`;
    return `${right.includes(mine.indexOf(Math.max(...mine))) ? "✓ Right" : "✗ Not so"}: you said ${said.join(", ")}.`;
  }

  build(poll) {
    this.box.replaceChildren();
    this.unconfirmed = null;
    if (!poll) return;
    this.verdict = make(this.box, "p", { ariaLive: "polite" });
    const choices = make(this.box, "div", { className: "sw-choices" });
    this.buttons = poll.options.map((_, picked) =>
      make(choices, "button", { onclick: () => this.answer(poll.options.map((_, index) => Number(index === picked))) }),
    );
    this.more = make(this.box, "details");
    make(this.more, "summary", { textContent: "Or give probabilities" });
    const sliders = poll.options.map((textContent) =>
      make(make(this.more, "label", { textContent }), "input", { type: "range", min: 0, max: 100, step: 5, value: 50 }),
    );
    const onclick = () => this.answer(sliders.map(({ valueAsNumber }) => valueAsNumber));
    make(this.more, "button", { className: "sw-button sw-primary", textContent: "Send", onclick });
  }

  // It is sent again after a lost connection, until the server shows that it has it.
  answer(weights) {
    if (weights.filter((weight) => weight === Math.max(...weights)).length > 1)
      return assign(this.verdict, { textContent: "Put one class ahead of the others: that one is your vote." });
    this.unconfirmed = { poll: this.poll.id, answer: weights };
    this.verdict.textContent = this.words(this.poll);
    this.send(this.unconfirmed);
  }
}
