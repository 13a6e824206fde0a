// On every page: keeps the visitor's work in the browser (ui/browser.py and ui/kept.py are the other side),
// passes on Cancel, holds a download until the server has heard all that was typed, and says when the tab closes.
import { downloadButtons, hasFailedToDownload, isConnected, isIdle, watchApp, widgetOf } from "./streamlit.js";

const PATIENCE = 5000; // milliseconds, after which an unanswered message is sent again
const SETTLING = 120; // milliseconds in which a box that has lost the focus sends its text
const [TABLE, FORGOTTEN] = ["splitwood.table", "splitwood.forgotten"];

const pause = () => new Promise((resume) => setTimeout(resume, SETTLING));
const stampOf = (text) => /^\{"stamp": "(\w+)"/.exec(text ?? "")?.[1] ?? "";

// A browser may forbid even a look at its storage, as in a frame on another site.
function read(area, key) {
  try {
    return window[area].getItem(key);
  } catch {
    return null;
  }
}

// Each tab has a table of its own, and a new tab starts with the latest.
const table = {
  read(isNewVisit) {
    const own = read("sessionStorage", TABLE);
    if (own && stampOf(own) === read("localStorage", FORGOTTEN)) return sessionStorage.setItem(TABLE, "");
    if (own !== null) return own;
    const latest = (isNewVisit || document.hasFocus()) && read("localStorage", TABLE);
    if (latest) sessionStorage.setItem(TABLE, latest);
    return latest || null;
  },
  write(text) {
    const old = stampOf(sessionStorage.getItem(TABLE));
    // First away with the old one, which must not come back in place of one that finds no room.
    sessionStorage.setItem(TABLE, "");
    if (old === stampOf(localStorage.getItem(TABLE))) localStorage.removeItem(TABLE);
    if (!text) return old && localStorage.setItem(FORGOTTEN, old);
    sessionStorage.setItem(TABLE, text);
    localStorage.setItem(TABLE, text);
  },
};

// All tabs share any other record, such as the walkthrough.
const shared = (name) => ({
  read: () => read("localStorage", `splitwood.${name}`),
  write: (text) => localStorage.setItem(`splitwood.${name}`, text ?? ""),
});

// The server reads this as a tab opens, and then waits for the table before it shows a lesson.
function flagTable() {
  const age = read("localStorage", TABLE) || read("sessionStorage", TABLE) ? 3e7 : 0;
  try {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store needs HTTPS
    document.cookie = `splitwood_table=1; max-age=${age}; SameSite=Lax`;
  } catch {
    // no cookies, and then no storage either
  }
}

class Visit {
  constructor() {
    for (const event of ["storage", "focus"]) addEventListener(event, () => this.compare());
    addEventListener("click", (event) => this.click(event), true);
    addEventListener("input", () => (this.hasTyped = true), true);
    addEventListener("pagehide", () => navigator.sendBeacon("splitwood-left", this.news.visit));
    const reconnect = () => {
      // The server may now be another, which knows nothing until the page has run. A player sees to that itself.
      if (isConnected() && !document.querySelector(".sw-player")) this.send({ time: Date.now() });
    };
    let wasConnected = isConnected();
    watchApp(() => {
      if (wasConnected !== isConnected()) reconnect();
      wasConnected = isConnected();
    });
  }

  receive(news, trigger) {
    const isNew = news.visit !== this.news?.visit;
    if (isNew) Object.assign(this, { written: {}, said: "" });
    Object.assign(this, { news, send: (message) => trigger("message", message) });
    this.compare(isNew);
  }

  compare(isNew = false) {
    const words = Object.keys(this.news.kept).map((name) => [name, this.word(name, isNew)]);
    flagTable();
    const kept = Object.fromEntries(words.filter(([, word]) => word));
    const gist = JSON.stringify([this.news.mustAnswer, ...words.map(([, word]) => word?.stamp ?? word)]);
    const isDue = this.news.mustAnswer || Object.keys(kept).length;
    if (isDue && gist === this.said) return;
    clearTimeout(this.retry);
    this.said = isDue ? gist : "";
    if (!isDue) return;
    // Another tab's walkthrough may move the box that is being typed in, and Streamlit then empties it.
    if (kept.walkthrough?.text && widgetOf(document.activeElement)?.startsWith("slide-")) document.activeElement.blur();
    if (isConnected()) this.send({ kept });
    this.retry = setTimeout(() => {
      this.said = "";
      this.compare();
    }, PATIENCE);
  }

  // Write what the server has changed. Gives what the server must be told, if anything.
  word(name, isNew) {
    const { stamp, heard, edition, text, isShared, isRefused } = this.news.kept[name];
    const store = isShared ? shared(name) : table;
    this.written[name] ??= {};
    const written = this.written[name];
    const isBehind = edition !== (written.edition ?? 0);
    try {
      const stored = store.read(isNew);
      if (stamp && stamp === read("localStorage", FORGOTTEN)) return "forgotten";
      // If another tab has written meanwhile, the server joins the two before anything is written over.
      const isNews = ![written.stamp, heard, ""].includes(stampOf(stored));
      if (isNews && (isShared || !isBehind))
        return { stamp: stampOf(stored), text: stored, edition: written.edition ?? 0 };
      if (isBehind && text === undefined) return "again";
      if (isBehind) {
        Object.assign(written, { edition, isRefused: true });
        store.write(text);
        Object.assign(written, { stamp, isRefused: false });
      }
    } catch {
      // no room, or no storage: the server is told below
    }
    return written.isRefused && !isRefused ? "refused" : null;
  }

  click(event) {
    // The second click of a pair would land on the button that has moved into the first one's place.
    if (event.detail > 1 && widgetOf(event.target)?.startsWith("slide-button-")) return event.stopPropagation();
    const job = event.target.closest?.("[data-job]")?.dataset.job;
    if (job) this.send({ job });
    const download = downloadButtons().find((button) => button.contains(event.target));
    if (download && event.isTrusted) {
      event.stopPropagation();
      this.download(download);
    }
  }

  // Every message carries all boxes' texts, so the server has them once it echoes one.
  async beHeard() {
    const echo = Date.now();
    for (let waited = 0; this.news.echo < echo; waited += SETTLING) {
      if (isConnected() && waited % PATIENCE < SETTLING) this.send({ echo });
      await pause();
    }
    this.hasTyped = false;
  }

  // A click comes before the run for what was typed just before it, and would fetch the file of the run before.
  async download(button, tries = 3) {
    const label = button.textContent;
    if (document.activeElement?.matches("input, textarea")) document.activeElement.blur();
    await pause();
    if (this.hasTyped) await this.beHeard();
    for (let quiet = 0; quiet < 2; ) {
      await pause();
      quiet = isConnected() && isIdle() ? quiet + 1 : 0;
    }
    const all = downloadButtons();
    const latest = all.includes(button)
      ? button
      : all.find((other) => other.textContent === label && other.offsetParent);
    latest?.click();
    // It is disabled while the file is made. A run that begins meanwhile withdraws the file, so ask again.
    do await pause();
    while (latest?.isConnected && latest.disabled);
    if (latest && hasFailedToDownload(latest) && tries > 1) this.download(latest, tries - 1);
  }
}

export default function ({ data: [news], setTriggerValue }) {
  window.splitwoodVisit ??= new Visit();
  window.splitwoodVisit.receive(news, setTriggerValue);
}
