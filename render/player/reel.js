// The frames at hand, and the conversation with Python that brings more (lessons/kit/playback.py).
const [AHEAD, BEHIND] = [32, 6]; // steps to ask for
const [LOW_AHEAD, LOW_BEHIND] = [12, 2]; // ask once one of these is missing
const MOST_FRAMES = 400;
const PAUSE = 200; // milliseconds after an action, when another is likely and would make fetched frames stale

export class Reel {
  constructor(send) {
    Object.assign(this, { send, id: Math.random().toString(36).slice(2), actions: [], count: 0, quietUntil: 0 });
    Object.assign(this, { frames: new Map(), parts: new Map(), wanted: [], isAsking: false });
  }

  // An action stays in every request until a reply says that it is done. So none is lost, or done twice.
  act(name, value, cell) {
    this.actions.push({ number: ++this.count, name, value, cell });
    this.quietUntil = performance.now() + PAUSE;
    this.wanted = [];
    this.ask();
  }

  ask() {
    this.isAsking = true;
    this.send({ player: this.id, actions: this.actions, wanted: this.wanted });
  }

  receive(reply) {
    const done = reply.player === this.id ? reply.done : 0;
    this.actions = this.actions.filter(({ number }) => number > done);
    this.isAsking = false;
    if (reply.run !== this.run) this.frames.clear();
    if (this.send && this.frames.size > MOST_FRAMES) this.frames.clear();
    // The parts of the last run stay a while, since a panel that is made of the very same ones is left alone.
    if (!this.frames.size) [this.spare, this.parts] = [this.parts, new Map()];
    this.run = reply.run;
    const whole = (value) => this.assemble(value, reply.parts);
    for (const [step, frame] of Object.entries(reply.frames)) this.frames.set(Number(step), whole(frame));
    this.selected = reply.selected && whole(reply.selected);
  }

  assemble(value, parts) {
    if (value === null || typeof value !== "object") return value;
    if (typeof value.$ === "string") {
      if (!this.parts.has(value.$))
        this.parts.set(value.$, this.spare.get(value.$) ?? this.assemble(parts[value.$], parts));
      return this.parts.get(value.$);
    }
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value))
      value[key] = this.assemble(value[key], parts);
    return value;
  }

  // Ask for what is missing around a step, the likeliest first.
  fetch(step, steps) {
    clearTimeout(this.timer);
    if (!this.send || this.isAsking) return;
    if (this.actions.length) return this.ask();
    const around = (ahead, behind) => {
      const from = (count, by) => Array.from({ length: count }, (_, index) => step + by * (index + 1));
      const likely = new Set([step, ...from(3, 1), step - 1, steps - 1, 0, ...from(ahead, 1), ...from(behind, -1)]);
      return [...likely].filter((other) => other >= 0 && other < steps && !this.frames.has(other));
    };
    const isShort = steps <= AHEAD + BEHIND;
    if (!(isShort ? around(steps, steps) : around(LOW_AHEAD, LOW_BEHIND)).length) return;
    this.wanted = isShort ? around(steps, steps) : around(AHEAD, BEHIND);
    const wait = this.frames.has(step) ? Math.max(this.quietUntil - performance.now(), 50) : 0;
    this.timer = setTimeout(() => this.isAsking || this.ask(), wait);
  }
}
