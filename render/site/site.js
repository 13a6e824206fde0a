// The player's host on a static site. Recorded screens play at once, and Python takes over when it is needed.
// One document lasts for the whole visit, so that Python starts only once.
import { assign } from "../player/dom.js";
import { onStepKey } from "../player/keys.js";
import { Player } from "../player/player.js";
import { imported, recordingIn } from "../standalone/recording.js";
import { Python } from "./python.js";
import { shareFrom } from "./share.js";
import { stored, store } from "./storage.js";

const IS_FILE = location.protocol === "file:";
const NOT_THE_SCREEN = ["step", "embed"];

// An address is a page's name and its parameters, as in "grow?depth=2".
const split = (address) => [address.split("?")[0], new URLSearchParams(address.split("?").slice(1).join("?"))];
const fileOf = (address) => address.replace(/^home\b/, "index").replace(/^[\w-]+/, "$&.html");
const here = () =>
  (/([\w-]*)(\.html)?$/.exec(location.pathname)[1] || "home").replace(/^index$/, "home") + location.search;
const screenOf = (query) =>
  [...new URLSearchParams(query)]
    .filter(([name]) => !NOT_THE_SCREEN.includes(name))
    .sort()
    .join();

class Site {
  constructor(recording) {
    const { setup } = recording;
    Object.assign(this, { setup, libraries: new Map(), recordings: new Map([[recording.name, recording]]), visits: 0 });
    this.python = new Python(setup, this);
    this.player = new Player(document.querySelector("main"), {
      library: (name) => this.library(name),
      send: (request) => this.send(request),
      moved: (query) => this.moved(query),
      turn: (stop) => this.turn(stop),
      open: (address) => this.open(address),
      fileOf,
    });
    document.documentElement.classList.toggle("sw-embedded", split(here())[1].get("embed") === "true");
    this.listen();
    shareFrom(this.player, fileOf);
    this.showRecorded(here(), recording);
  }

  listen() {
    const { player } = this;
    onStepKey(document, (direction) => player.press(direction));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => player.stage.restyle());
    const menu = document.querySelector(".sw-site-menu");
    addEventListener("click", (event) => {
      const link = menu.contains(event.target) && event.target.closest("a");
      for (const fold of menu.querySelectorAll("[open]")) if (link || !fold.contains(event.target)) fold.open = false;
      if (link) player.stage.click(event);
    });
    const reach = ({ target }) => target.closest?.("[data-action], [data-dial]") && this.python.start(false);
    for (const event of ["pointerdown", "focusin", "pointermove"]) addEventListener(event, reach);
    for (const event of ["pointerup", "keydown"]) addEventListener(event, () => (this.hasActed = true), true);
    addEventListener("popstate", () => {
      const [page, params] = split(here());
      this.hasActed = false;
      if (this.isLive && page === player.reply.lesson && !params.has("tour")) return player.open(`${params}`);
      player.hasMoved = false;
      // With a parameter, even one that means nothing, a page does not come back as it was left.
      if (!this.open(here())) player.act("open", `${page}?${params}&as=link`);
    });
    addEventListener("storage", () => (this.hasNews = true));
  }

  get isLive() {
    return !this.opening;
  }

  // A link, while there is no Python to ask, and nothing waits for it.
  open(address) {
    if (this.python.isReady || this.player.reel.actions.some(({ name }) => name !== "step")) return false;
    if (IS_FILE) location.assign(fileOf(address));
    else this.fetchRecorded(address);
    return true;
  }

  async fetchRecorded(address) {
    const [[page, params], visit] = [split(address), ++this.visits];
    const name = this.setup.tours.includes(params.get("tour")) ? `tour-${params.get("tour")}` : page;
    try {
      if (!this.recordings.has(name)) {
        const text = await (await fetch(fileOf(name))).text();
        this.recordings.set(name, await recordingIn(new DOMParser().parseFromString(text, "text/html")));
      }
      // A page of a newer export must not meet this one's player or Python.
      if (this.recordings.get(name).setup.edition !== this.setup.edition) throw new Error(name);
    } catch {
      return this.player.reply
        ? location.assign(fileOf(address))
        : this.showRecorded(address, [...this.recordings.values()][0], true);
    }
    if (visit !== this.visits) return;
    if (this.python.isReady) this.player.act("open", address);
    else this.showRecorded(address, this.recordings.get(name));
  }

  showRecorded(address, recording, isLastTry) {
    const [page, params] = split(address);
    const isTour = this.setup.tours.includes(params.get("tour"));
    if (isTour && recording.name !== `tour-${params.get("tour")}` && !IS_FILE && !isLastTry)
      return this.fetchRecorded(address);
    const isStart = page === "walkthrough" && isTour;
    const replies = recording.screens.map(({ reply }) => reply);
    const exact = replies.find(({ query }) => screenOf(query) === screenOf(params));
    const match = isStart ? replies[Number(params.get("stop") ?? 1) - 1] : (exact ?? (!screenOf(params) && replies[0]));
    const reply = match || replies[0];
    // What the browser keeps, such as a table, may change what a page opens on.
    const isPersonal = !reply.tour && recording.replacedBy.some(stored);
    // Python must know a page's opening example from a link to it, whose data goes on to the next lesson.
    const bare = !screenOf(params) && !reply.tour && (isPersonal ? address : page);
    const asked = bare || `${reply.lesson}?${reply.query}&as=link`;
    Object.assign(this, { recording, opening: match ? asked : address, isStandIn: !match || isPersonal });
    this.player.reel.actions = [];
    this.player.rewind();
    this.show({ ...reply, parts: recording.parts });
    const step = params.get("step");
    if (match && step) this.player.go(step === "last" ? reply.steps - 1 : Number(step) - 1);
    if (this.isStandIn) {
      this.writeAddress(address);
      if (step && match) this.opening += `&step=${step}`;
    }
    this.request = null;
    if (this.isStandIn || recording.addedToBy.some(stored)) this.send(null);
  }

  turn(stop) {
    const reply = !this.python.isReady && !this.isLive && !this.isStandIn && this.recording.screens[stop]?.reply;
    if (reply) this.showRecorded(`${reply.lesson}?${reply.query}`, this.recording, true);
    return Boolean(reply) || (stop < 0 && this.open(this.player.reply.tour.exit));
  }

  // One at a time. After each reply the player asks again for whatever is still open.
  send(request) {
    this.request = request ?? {};
    if (!this.python.isReady) return this.python.start(request !== null || this.isStandIn);
    if (this.python.isBusy) return;
    const records = this.hasNews ? this.setup.records.map((name) => [name, stored(name)]) : [];
    this.python.ask({ open: this.opening, request: this.request, records, refused: this.refused });
    Object.assign(this, { request: null, hasNews: false, refused: [] });
  }

  ready() {
    this.hasNews = true;
    if (this.request) this.send(this.request);
  }

  answered(text) {
    const { reply, records } = JSON.parse(text);
    if (this.isStandIn || reply.lesson !== this.player.reply.lesson) this.player.rewind();
    Object.assign(this, { opening: null, isStandIn: false });
    this.refused = records.filter((record) => !store(...record)).map(([name]) => name);
    this.show(reply);
    if (this.refused.length) this.send(null);
  }

  // The screen stays as it is, and the next Python opens it again.
  stopped(isCancelled) {
    const { player } = this;
    if (isCancelled || !this.isStandIn)
      Object.assign(this, { opening: `${player.reply.lesson}?${player.query}&as=link`, isStandIn: false });
    Object.assign(player.reel, { actions: [], isAsking: true });
    this.request = null;
    document.documentElement.classList.toggle("sw-stand-in", this.isStandIn);
    player.tourBar.resume();
    player.show();
  }

  show(reply) {
    const { classList } = document.documentElement;
    const params = new URLSearchParams(reply.query);
    classList.toggle("sw-stand-in", this.isStandIn);
    classList.toggle("sw-catching-up", !this.isLive && !this.isStandIn && this.recording.addedToBy.some(stored));
    classList.toggle("sw-projected", params.get("projector") === "1");
    classList.toggle(
      "sw-docked",
      Boolean(reply.menus.Settings) && params.get("projector") !== "1" && !reply.tour?.isGuided,
    );
    assign(document, { title: reply.lesson === "home" ? reply.title : `${reply.title} · Splitwood` });
    if (reply.lesson !== this.player.reply?.lesson) {
      this.player.menus.open();
      scrollTo(0, 0);
    }
    this.player.receive(reply);
    this.player.stage.restyle();
  }

  moved(query) {
    if (!this.isStandIn && this.player.reply) this.writeAddress(this.player.reply.lesson + (query && `?${query}`));
  }

  // One entry in the history for each thing that the visitor does.
  writeAddress(address) {
    const isEmbedded = split(here())[1].has("embed") && !split(address)[1].has("embed");
    const whole = isEmbedded ? `${address}${address.includes("?") ? "&" : "?"}embed=true` : address;
    if (IS_FILE || whole === here()) return;
    try {
      history[this.hasActed ? "pushState" : "replaceState"]({}, "", fileOf(whole));
      this.hasActed = false;
    } catch {} // Safari limits how often the address may change, and the next move writes it again
  }

  library(name) {
    const packed = document.getElementById(name)?.textContent;
    if (!this.libraries.has(name))
      this.libraries.set(name, packed ? imported(packed) : import(new URL(this.setup.files[name].path, location.href)));
    return this.libraries.get(name);
  }
}

recordingIn(document).then((recording) => new Site(recording));
