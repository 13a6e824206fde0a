// The player's host in a Streamlit page: it carries requests and replies, and keeps the address bar true.
import { onStepKey } from "../../render/player/keys.js";
import { Player } from "../../render/player/player.js";
import { isTurning } from "../../render/player/tour.js";
import { claimAddress, watchHistory, writeAddress } from "./history.js";
import { content, hasOpenMenu, isConnected, isIdle, keyed, scroller, watchApp, widgetOf } from "./streamlit.js";

const PATIENCE = 2000; // milliseconds, after which a request that Streamlit is not working on is sent again
const JOB_SHOWN = 500; // milliseconds, by which a job that is running has said so

let runPage;
let keys; // they outlive a player whose walkthrough is turning to another page

class Host {
  constructor(parent) {
    this.ending = new AbortController();
    this.player = new Player(parent, {
      library: (name) => import(new URL(name, import.meta.url)),
      send: (request) => isConnected() && this.send(request),
      moved: (query) => this.moved(query),
    });
    this.roomRule = parent.appendChild(document.createElement("style"));
    this.listen(this.ending.signal);
    this.observe();
  }

  // As a state, it comes again with any later change in the sidebar, which so can never overtake it.
  send(request) {
    const { answered, reply } = this.player;
    this.setState("request", {
      ...request,
      actions: [...request.actions],
      answered,
      run: reply.run,
      time: performance.now(),
    });
  }

  listen(signal) {
    const { player } = this;
    addEventListener("click", (event) => event.target.closest?.(".sw-onward") && player.stage.click(event), { signal });
    // Streamlit's menu leaves the page that is open as it is.
    const reopen = ({ target }) =>
      player.reply?.opensAfresh && target.closest?.("a[aria-current=page]") && player.open("");
    addEventListener("click", reopen, { capture: true, signal });
    // Streamlit's widgets and menus act on what Python knows, so it hears of the step before they do.
    const leave = ({ target }) => {
      if (player.box.contains(target) || target === document.body || !player.reply) return;
      player.stepper.pause();
      player.tell();
      this.mark(widgetOf(target));
    };
    for (const event of ["pointerdown", "focusin", "click"]) addEventListener(event, leave, { capture: true, signal });
    addEventListener("popstate", () => this.isHere && player.open(location.search.slice(1)), { signal });
    addEventListener("resize", () => this.place(), { signal });
    keys?.abort();
    const ownKeys = new AbortController();
    keys = ownKeys;
    onStepKey(document, (direction) => player.press(direction), keys.signal);
    signal.addEventListener("abort", () => isTurning() || ownKeys.abort());
    claimAddress(() => this.isHere, signal);
  }

  // While anything else is on its way, a widget's use takes its place among the actions (lessons/kit/events.py).
  mark(widget) {
    const { reel, reply } = this.player;
    if (!widget?.startsWith(`${reply.lesson}-`)) return; // it is not of the form (ui/widgets.py)
    const isAnotherEdited = widgetOf(document.activeElement) && widgetOf(document.activeElement) !== widget;
    const isBusy = reel.actions.length || !isIdle() || isAnotherEdited;
    if (!isBusy || reel.actions.at(-1)?.value === widget) return;
    reel.act("touch", widget);
    // A change made in the same instant travels with the mark, as a player's request, which waits for a job.
    setTimeout(() => document.querySelector(".sw-job") && runPage(), JOB_SHOWN);
  }

  observe() {
    const { player } = this;
    const changes = watchApp(() => {
      if (player.isOffline === isConnected()) {
        player.isOffline = !isConnected();
        if (!player.isOffline) this.resume();
        player.showWaiting();
      }
      player.stage.restyle();
    });
    const sizes = new ResizeObserver(() => requestAnimationFrame(() => this.place()));
    for (const box of [content(), player.tourBar.box]) sizes.observe(box);
    const retry = setInterval(() => {
      const isLost = player.reel.isAsking && isIdle();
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
    const lesson = this.player.reply?.lesson;
    return location.pathname.endsWith(lesson === "home" ? "/" : `/${lesson}`);
  }

  // The player fills the window from wherever it begins.
  place() {
    const top = this.player.box.getBoundingClientRect().top + (scroller()?.scrollTop ?? 0);
    this.player.box.style.setProperty("--sw-top", `${Math.ceil(top)}px`);
    keyed("stage")?.style.setProperty("--sw-header", `${this.player.title.parentElement.offsetTop}px`);
  }

  moved(query) {
    if (this.isHere) writeAddress(query);
    // An open menu, such as Share, shows the step too.
    if (hasOpenMenu()) this.player.tell();
    // So do a room's phones, which must also know whether its answer is out.
    const { reply, step, answered, hasMoved } = this.player;
    const beat = answered === null ? "asking" : "answered";
    const shown = keyed("room") && `${reply.run}/${step}/${beat}`;
    if (!shown || shown === this.shown) return;
    this.shown = shown;
    // The room's line is drawn only once a second, and until then may be about another beat (ui/room/bar.py).
    this.roomRule.textContent = `[data-beat]:not([data-beat="${shown}"]) { visibility: hidden; }`;
    if (hasMoved) this.player.tell();
    else this.player.reel.ask();
  }

  receive(bytes, setState) {
    const text = new TextDecoder().decode(bytes);
    this.setState = setState;
    if (text === this.text) return;
    if (!this.text) this.place();
    this.text = text;
    this.player.receive(JSON.parse(text));
  }
}

export function showPlayer({ parentElement, data, setStateValue }) {
  parentElement.host ??= new Host(parentElement);
  parentElement.host.receive(data, setStateValue);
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
