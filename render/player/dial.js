// A value that is dragged. Python has sent what each of its positions shows, so nothing here waits or computes.
export class Dial {
  constructor(stage) {
    this.stage = stage;
  }

  // After a new frame. An answer to an earlier drag must not move the dial under the pointer.
  show(dial) {
    this.dial = dial;
    if (!dial) this.isTurning = false;
    else if (!this.isTurning && !this.stage.player.isPending(dial.action)) this.at = dial.at;
  }

  turn(at) {
    if (!this.dial) return;
    Object.assign(this, { at, isTurning: true });
    this.write();
    this.stage.repaint();
  }

  write() {
    if (!this.dial) return;
    const all = (name) => this.stage.player.box.querySelectorAll(`[data-${name}]`);
    // Each word of a text comes as what it is at every position, left out where it stays (render/frame.py).
    const wordOf = (words) => words.split(" ", this.at + 1).findLast(Boolean);
    for (const element of this.at !== this.dial.at || this.isTurning ? all("slot") : []) {
      const text = this.dial.texts[element.dataset.slot]?.map(wordOf).join(" ").trim();
      if (text !== undefined) element[element.matches("input") ? "value" : "textContent"] = text;
    }
    for (const slider of all("dial")) slider.value = this.at;
  }

  release() {
    if (!this.isTurning) return;
    this.isTurning = false;
    this.stage.act(this.dial.action, this.dial.values[this.at]);
  }
}
