// The player's host in a single file. In a notebook the file is in a frame, and finds its kernel through bridge.js.
import { assign, fill, make } from "../player/dom.js";
import { onStepKey } from "../player/keys.js";
import { Player } from "../player/player.js";
import { imported, recordingIn } from "./recording.js";

const REFUSAL_TIME = 2500; // milliseconds

// With no way to Python, it says so instead of waiting.
class RecordedPlayer extends Player {
  act() {
    assign(this.waiting, { textContent: `That needs ${this.host.live}.` });
    clearTimeout(this.refusal);
    this.refusal = setTimeout(() => this.showWaiting(), REFUSAL_TIME);
  }

  showWaiting() {
    const absence = `${this.reply.noun} ${this.step + 1} was not saved. It needs ${this.host.live}.`;
    assign(this.waiting, { textContent: this.frame ? "" : absence });
    this.box.classList.toggle("sw-unsaved", !this.frame);
  }
}

class FileHost {
  constructor({ screens, parts, kernel }) {
    Object.assign(this, { screens, parts, kernel, libraries: new Map(), awaited: new Map() });
    this.main = document.querySelector("main");
    this.about = make(document.querySelector("footer"), "div");
    const live = kernel ? "this cell to be run" : "the live app";
    this.player = new RecordedPlayer(this.main, {
      library: (name) => this.library(name),
      turn: (index) => this.turn(index),
      live,
    });
    onStepKey(document, (direction) => this.player.press(direction));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.player.stage.restyle());
    this.open(Number(location.hash.slice(1)) - 1);
    if (kernel) this.findKernel();
    else addEventListener("hashchange", () => this.open(Number(location.hash.slice(1)) - 1));
  }

  findKernel() {
    addEventListener(
      "message",
      ({ source, data }) => source === parent && data?.kernel === this.kernel && this.hear(data),
    );
    this.post({ hello: true });
  }

  open(index) {
    this.index = index in this.screens ? index : 0;
    const { reply, about, is_projected } = this.screens[this.index];
    document.documentElement.classList.toggle("sw-projected", is_projected);
    fill(this.about, about);
    this.player.rewind();
    this.player.receive({ ...reply, parts: this.parts });
  }

  turn(index) {
    this.open(index);
    if (location.protocol !== "about:") history.replaceState(null, "", `#${this.index + 1}`);
    return true;
  }

  library(name) {
    const load = async () => imported(document.getElementById(name)?.textContent ?? (await this.askFor(name)));
    if (!this.libraries.has(name)) this.libraries.set(name, load());
    return this.libraries.get(name);
  }

  askFor(library) {
    this.post({ library });
    return new Promise((resolve) => this.awaited.set(library, resolve));
  }

  post(message) {
    parent.postMessage({ kernel: this.kernel, ask: message }, "*");
  }

  hear({ isReady, isGone, reply, library, packed }) {
    if (isReady) this.post({ hello: true });
    if (isGone) location.reload();
    if (library) this.awaited.get(library)?.(packed);
    if (reply && this.player.host.send) this.player.receive(JSON.parse(reply));
    else if (reply) this.goLive(JSON.parse(reply));
  }

  goLive(reply) {
    const { step, hasMoved, host } = this.player;
    this.player.close();
    this.player = new Player(this.main, { library: host.library, send: (request) => this.post({ request }) });
    document.documentElement.classList.add("sw-live");
    this.player.receive(reply);
    if (hasMoved) this.player.go(step);
  }
}

recordingIn(document).then((recording) => new FileHost(recording));
