// The player's host in a Streamlit page: it carries requests and replies, and keeps the address bar true.
import { onStepKey } from "../../render/player/keys.js";
import { Player } from "../../render/player/player.js";
import { claimAddress, watchHistory, writeAddress } from "./history.js";

const PATIENCE = 2000; // milliseconds, after which a request that Streamlit is not working on is sent again

let runPage;

const app = () => document.querySelector(".stApp");
const walkButton = (direction) => document.querySelector(`.st-key-walk-${direction > 0 ? "next" : "back"} button`);
const isConnected = () => app().dataset.testConnectionState === "CONNECTED";

class Host {
  constructor(parent) {
    this.ending = new AbortController();
    this.player = new Player(parent, {
      library: (name) => import(new URL(name, import.meta.url)),
      send: (request) =>
        isConnected() &&
        this.trigger("request", { ...request, answered: this.player.answered, run: this.player.reply.run }),
      moved: (query) => this.moved(query),
    });
    this.roomRule = parent.appendChild(document.createElement("style"));
    this.listen(this.ending.signal);
    this.observe();
  }

  listen(signal) {
    const { player } = this;
    addEventListener("click", (event) => this.turn(event), { capture: true, signal });
    // Streamlit's widgets and menus act on what Python knows, so it hears of the step before they do.
    const leave = ({ target }) => {
      if (player.box.contains(target) || target === document.body || !player.reply) return;
      player.stepper.pause();
      player.tell();
    };
    for (const event of ["pointerdown", "focusin", "click"]) addEventListener(event, leave, { capture: true, signal });
    addEventListener("popstate", () => this.isHere && player.open(location.search.slice(1)), { signal });
    addEventListener("resize", () => this.place(), { signal });
    onStepKey(document, (direction) => this.press(direction), signal);
    claimAddress(() => this.isHere, signal);
  }

  observe() {
    const { player } = this;
    const changes = new MutationObserver(() => {
      if (player.isOffline === isConnected()) {
        player.isOffline = !isConnected();
        if (!player.isOffline) this.resume();
        player.showWaiting();
      }
      player.stage.restyle();
    });
    changes.observe(app(), { attributeFilter: ["class", "data-test-connection-state"] });
    const sizes = new ResizeObserver(() => requestAnimationFrame(() => this.place()));
    sizes.observe(document.querySelector(".stMainBlockContainer"));
    const retry = setInterval(() => {
      const isLost = player.reel.isAsking && app().dataset.testScriptState === "notRunning";
      if (isLost && this.wasLost) player.reel.ask();
      this.wasLost = isLost;
    }, PATIENCE);
    this.ending.signal.addEventListener("abort", () => {
      for (const observer of [changes, sizes]) observer.disconnect();
      clearInterval(retry);
      player.close();
    });
  }

  // The server may now be another, which knows nothing until the whole page has run. Streamlit's copy of the
  // address tells it the settings, and the player the step.
  resume() {
    this.player.tell();
    runPage();
  }

  get isHere() {
    return location.pathname.endsWith(`/${this.player.reply?.lesson}`);
  }

  // The player fills the window from wherever it begins.
  place() {
    const top = this.player.box.getBoundingClientRect().top + (document.querySelector(".stMain")?.scrollTop ?? 0);
    this.player.box.style.setProperty("--sw-top", `${Math.ceil(top)}px`);
  }

  // In a walkthrough, its buttons and the keys go through a step's beats and then to the next screen.
  press(direction) {
    const button = walkButton(direction);
    if (!button || this.hasBeat(direction)) this.player.move(direction);
    else if (direction < 0 || !document.querySelector(".st-key-walk-finish")) button.click();
  }

  turn(event) {
    const direction = [1, -1].find((each) => walkButton(each)?.contains(event.target));
    if (!direction) return;
    // The next note comes before its frame, and must not show its answer meanwhile.
    if (!this.hasBeat(direction)) return this.player.box.classList.remove("sw-answered");
    event.stopImmediatePropagation();
    this.player.move(direction);
  }

  hasBeat(direction) {
    return Boolean(this.player.reply) && this.player.beatTowards(direction) !== undefined;
  }

  moved(query) {
    if (this.isHere) writeAddress(query);
    // An open menu, such as Share, shows the step too.
    if (document.querySelector("[data-testid=stPopoverBody]")) this.player.tell();
    // So do a room's phones, which must also know whether its answer is out.
    const { reply, step, answered, hasMoved } = this.player;
    const beat = answered === null ? "asking" : "answered";
    const shown = document.querySelector(".st-key-room") && `${reply.run}/${step}/${beat}`;
    if (!shown || shown === this.shown) return;
    this.shown = shown;
    // The room's line is drawn only once a second, and until then may be about another beat (ui/room/bar.py).
    this.roomRule.textContent = `.st-key-room [data-beat]:not([data-beat="${shown}"]) { visibility: hidden; }`;
    if (hasMoved) this.player.tell();
    else this.player.reel.ask();
  }

  receive(bytes, trigger) {
    const text = new TextDecoder().decode(bytes);
    this.trigger = trigger;
    if (text === this.text) return;
    if (!this.text) this.place();
    this.text = text;
    const reply = JSON.parse(text);
    const stop = new URLSearchParams(reply.query).get("stop");
    if (stop !== this.stop) this.player.rewind();
    this.stop = stop;
    this.player.receive(reply);
  }
}

export function showPlayer({ parentElement, data, setTriggerValue }) {
  parentElement.host ??= new Host(parentElement);
  parentElement.host.receive(data, setTriggerValue);
  return () => {
    // Streamlit also calls this when newer data overtakes this call, and then the player must stay.
    if (parentElement.isConnected) return;
    parentElement.host?.ending.abort();
    parentElement.host = undefined;
  };
}

export function watchPage({ setTriggerValue }) {
  watchHistory();
  runPage = () => setTriggerValue("wake", Date.now());
}
