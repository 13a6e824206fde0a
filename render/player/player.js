// The player shows a lesson's frames. It knows panels, never lessons. Its host gives it:
//   library(name)   a promise of the module of that name in vendor/
//   send(request)   a way to Python, if there is one; the host hands each reply to `receive`
//   moved(query)    if it wants to hear of the screen's URL parameters
//   open(address)   if it may have that page at hand, and says whether it has
//   fileOf(address) if its pages are not at their addresses
//   turn(stop)      if it may have that screen of a walkthrough at hand, and says whether it has
import { assign, fill, make } from "./dom.js";
import { Menus } from "./menus.js";
import { Reel } from "./reel.js";
import { Stage } from "./stage.js";
import { Stepper } from "./stepper.js";
import { TourBar } from "./tour.js";

// With reveal=1 a step comes in these beats, as far as its frame has them.
const [ASKING, ANSWERING, WHOLE] = [0, 1, 2];

export class Player {
  constructor(parent, host) {
    Object.assign(this, { host, reel: new Reel(host.send), step: 0, beat: ASKING, hasMoved: false, isOffline: false });
    this.box = make(parent, "div", { className: "sw-player" });
    this.style = make(this.box, "style");
    this.tourBar = new TourBar(this);
    const header = make(this.box, "header");
    this.title = make(header, "h1", { className: "sw-title" });
    this.stepper = new Stepper(header, this);
    this.notices = make(this.box, "div", { className: "sw-notices" });
    const words = make(this.box, "div", { className: "sw-words" });
    this.sentence = make(words, "p", { className: "sw-say", role: "status" });
    this.sentence.dataset.slot = "sentence";
    this.guesses = make(words, "div", { className: "sw-guesses" });
    this.stage = new Stage(this, header);
    this.menus = new Menus(this, header);
    this.waiting = make(this.box, "p", { className: "sw-waiting", ariaLive: "polite" });
  }

  receive(reply) {
    this.reel.receive(reply);
    if (reply.tour?.stop !== this.reply?.tour?.stop) this.rewind();
    // The step is the player's own from when it moves until Python has heard of that.
    const isInStep = !this.hasMoved && !this.reel.actions.length;
    const step = Math.min(isInStep ? reply.step : this.step, reply.steps - 1);
    // Other data or settings make another question, even at the same step.
    if (step !== this.step || reply.run !== this.reply?.run) this.beat = ASKING;
    Object.assign(this, { reply, step });
    assign(this.title, { textContent: reply.title });
    assign(this.style, { textContent: reply.style });
    if (reply.notices !== this.noticed) fill(this.notices, reply.notices);
    this.noticed = reply.notices;
    this.box.classList.toggle("sw-recorded", this.isFixed);
    this.menus.show(reply.menus);
    this.show();
    this.tourBar.resume();
  }

  // Whether the frames are a recording, on which nothing can be done.
  get isFixed() {
    return !this.host.send || Boolean(this.reply?.isFixed);
  }

  get hasSelection() {
    return Boolean(this.reel.selected) && !this.hasMoved && this.step === this.reply.step;
  }

  get frame() {
    return this.hasSelection ? this.reel.selected : this.reel.frames.get(this.step);
  }

  get beats() {
    const { question, hasWorking } = (this.reply.reveals && this.frame) || {};
    return [...(question ? [ASKING] : []), ...(hasWorking ? [ANSWERING] : []), WHOLE];
  }

  get beatShown() {
    return this.beats.find((beat) => beat >= this.beat);
  }

  // The step whose answer is on screen, if one is.
  get answered() {
    return this.frame && this.beatShown !== ASKING ? this.step : null;
  }

  // The next beat of this step in a direction, if there is one.
  beatTowards(direction) {
    return this.beats[this.beats.indexOf(this.beatShown) + direction];
  }

  // A key: in a walkthrough it goes through a step's beats and then to the next screen.
  press(direction) {
    this.tourBar.press(direction);
  }

  move(direction) {
    if (!this.reply) return;
    const beat = this.beatTowards(direction);
    if (beat === undefined) return this.go(this.step + direction, direction > 0 ? ASKING : WHOLE);
    this.beat = beat;
    this.show();
  }

  go(step, beat = ASKING) {
    if (!(step >= 0 && step < this.reply.steps)) return;
    Object.assign(this, { step, beat, hasMoved: true, guess: null });
    this.show();
  }

  // Another screen of a walkthrough begins with its question, even at the same step.
  rewind() {
    this.stepper.pause();
    Object.assign(this, { beat: ASKING, guess: null, hasMoved: false });
  }

  // Python hears of the step only when something depends on it.
  tell() {
    if (!this.hasMoved || !this.host.send) return;
    this.hasMoved = false;
    this.reel.act("step", String(this.step));
  }

  act(name, value, cell) {
    if (!this.host.send) return;
    this.stepper.pause();
    this.tell();
    this.reel.act(name, value, cell);
    this.showWaiting();
  }

  isPending(name, cell) {
    return this.reel.actions.some((action) => action.name === name && (!cell || action.cell === cell));
  }

  // The address has changed, as by the browser's Back.
  open(query) {
    const params = new URLSearchParams(query);
    const text = params.get("step");
    const step = text === "last" ? this.reply.steps - 1 : text ? Number(text) - 1 : this.reply.first;
    params.delete("step");
    if (`${params}` === `${new URLSearchParams(this.reply.query)}`) this.go(step);
    this.hasMoved = false;
    this.act("address", query);
  }

  get query() {
    const { query, selection, first, steps } = this.reply;
    const step = this.step === first ? "" : `step=${this.step > 0 && this.step === steps - 1 ? "last" : this.step + 1}`;
    return [query, step, this.hasSelection && selection].filter(Boolean).join("&");
  }

  show() {
    const { frame, beats, beatShown, step, reply } = this;
    this.stepper.show(
      reply,
      step,
      step === 0 && beatShown === beats[0],
      step === reply.steps - 1 && beatShown === WHOLE,
    );
    this.tourBar.show();
    if (frame) this.showFrame(frame, beatShown);
    assign(this.notices, { hidden: this.hasMoved });
    this.showWaiting();
    if (this.hasMoved || !this.reel.actions.length) this.host.moved?.(this.query);
    this.reel.fetch(step, reply.steps);
  }

  showFrame(frame, beat) {
    const shown = beat === ASKING ? frame.question : frame;
    const place = 2 * this.step + (beat === ASKING ? 0 : 1);
    this.box.classList.toggle("sw-unworked", beat === ANSWERING);
    this.box.classList.toggle("sw-answered", beat !== ASKING);
    this.box.classList.toggle("sw-unfinished", beat !== WHOLE);
    if (shown !== this.shown) fill(this.sentence, shown.sentence);
    this.showGuesses(frame.question, beat);
    if (shown === this.shown && place === this.place) this.stage.settle();
    else this.stage.show(shown, place > this.place);
    Object.assign(this, { shown, place });
  }

  showGuesses(question, beat) {
    const isGuessing = beat === ASKING && question.options.length > 0;
    const guess = question && !isGuessing && this.guess?.question === question ? this.guess.index : undefined;
    const state = isGuessing ? question : guess;
    if (state === this.guessesShown) return;
    this.guessesShown = state;
    this.guesses.replaceChildren();
    for (const [index, textContent] of isGuessing ? question.options.entries() : []) {
      const onclick = () => {
        this.guess = { question, index };
        this.move(1);
      };
      make(this.guesses, "button", { className: "sw-button", textContent, onclick });
    }
    if (guess === undefined) return;
    const [mark, kind] = question.right.includes(guess) ? ["✓ Right", "sw-right"] : ["✗ Not so", "sw-wrong"];
    make(this.guesses, "b", {
      className: kind,
      role: "alert",
      textContent: `${mark}: you said ${question.options[guess]}`,
    });
  }

  showWaiting() {
    const isActing = this.reel.actions.some(({ name }) => name !== "step" && name !== "touch");
    const wanted = !this.frame
      ? `${this.reply.noun.toLowerCase()} ${this.step + 1}`
      : isActing
        ? "your last change"
        : "";
    const words = this.isOffline
      ? `The server is out of reach. Waiting for it to work out ${wanted}…`
      : `Working out ${wanted}…`;
    assign(this.waiting, { textContent: wanted && words });
    assign(this.stage.box, { ariaBusy: String(Boolean(wanted)) });
  }

  close() {
    this.stepper.pause();
    clearTimeout(this.reel.timer);
    this.stage.close();
    this.box.remove();
  }
}
