// HTML that the server has escaped (ui/board.py). It reports clicks on [data-pick] and edits of inputs.
const SCROLLERS = ".sw-table, .sw-cards";

class Board {
  constructor(parent) {
    this.box = parent.appendChild(document.createElement("div"));
    this.box.className = "sw-board";
    this.box.addEventListener("click", ({ target }) => {
      const picked = target.closest("[data-pick]")?.dataset.pick;
      if (picked !== undefined) this.send(picked);
    });
    this.box.addEventListener("change", ({ target }) => this.commit(target));
    this.box.addEventListener("focusout", ({ target }) => this.commit(target));
    this.box.addEventListener("input", ({ target }) => (this.typing = target));
    // Leaving the cell gives the arrow keys back to the stepper.
    this.box.addEventListener("keydown", ({ key, target }) => key === "Enter" && target.name && target.blur());
  }

  commit(input) {
    if (input !== this.typing || this.isDrawing) return;
    this.typing = null;
    this.send(null);
  }

  // Every unanswered edit goes along, since a quick second event takes the place of the first.
  send(pick) {
    const edited = [...this.box.querySelectorAll("input")].filter((input) => input.value !== input.defaultValue);
    this.trigger("event", { pick, cells: Object.fromEntries(edited.map(({ name, value }) => [name, value])) });
  }

  show({ markup, answered }, trigger) {
    this.trigger = trigger;
    if (markup === this.markup && answered === this.answered) return;
    Object.assign(this, { markup, answered, isDrawing: true });
    const scrolled = [...this.box.querySelectorAll(SCROLLERS)].map((box) => [box.scrollLeft, box.scrollTop]);
    const held = this.box.contains(document.activeElement) ? document.activeElement : null;
    const caret = [held?.selectionStart, held?.selectionEnd];
    this.box.innerHTML = markup;
    this.box.querySelectorAll(SCROLLERS).forEach((box, index) => box.scrollTo(...(scrolled[index] ?? [0, 0])));
    if (held) this.refocus(held, caret);
    this.isDrawing = false;
    this.reveal(this.box.querySelector("[aria-current=true]"));
  }

  // A visitor may already be typing in the next cell when the answer to the last one comes.
  refocus(held, caret) {
    const same = [...this.box.querySelectorAll("input, button")].find(
      (other) => other.name === held.name && other.dataset.pick === held.dataset.pick && other.tagName === held.tagName,
    );
    same?.focus({ preventScroll: true });
    if (same?.tagName !== "INPUT") return;
    if (held === this.typing) (this.typing = same).value = held.value;
    same.setSelectionRange(...caret);
  }

  reveal(current) {
    const scroller = current?.closest(SCROLLERS);
    if (!scroller) return;
    const [inner, outer] = [current.getBoundingClientRect(), scroller.getBoundingClientRect()];
    if (inner.top < outer.top || inner.bottom > outer.bottom) scroller.scrollTop += inner.top - outer.top - outer.height / 3;
  }
}

export default function ({ parentElement, data, setTriggerValue }) {
  parentElement.board ??= new Board(parentElement);
  parentElement.board.show(data, setTriggerValue);
}
