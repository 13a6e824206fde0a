// The worker that has Python: starting it, asking it, stopping it, and saying what it is doing.
import { assign, make } from "../player/dom.js";

const FAILURES = {
  files: "Opened as files, this site only plays its recorded steps. To change anything, open it from a web server.",
  download: "Python could not be downloaded. The recorded steps still play.",
  gone: "Python could not be downloaded: this site may have been published anew. Reload the page. The recorded steps still play.",
  browser:
    "This browser cannot run Python. It takes Safari 16.4, Firefox 128 or Chrome 120, with WebAssembly. The recorded steps still play.",
  memory: "Python stopped, most likely out of memory, so your last change was not made. Try fewer rows or members.",
};

export class Python {
  // Its host hears: ready(), answered(text), and stopped(isCancelled) when what was asked will not be answered.
  constructor(setup, host) {
    Object.assign(this, { setup, host, box: make(document.body, "div", { className: "sw-python", hidden: true }) });
    this.words = make(this.box, "span");
    this.bar = make(this.box, "progress");
    this.bar.setAttribute("aria-label", "Progress");
    this.button = make(this.box, "button", { className: "sw-button" });
  }

  // `isNeeded` is false while the visitor is only reaching for a control. Then it starts with no word.
  start(isNeeded) {
    if (this.isReady) return;
    if (this.failure && !isNeeded) return;
    this.isNeeded ||= isNeeded;
    if (location.protocol === "file:") return this.fail("files");
    if (!globalThis.WebAssembly || !globalThis.Worker) return this.fail("browser");
    if (!this.worker) {
      Object.assign(this, { failure: null, loaded: 0 });
      this.worker = new Worker(this.setup.files["worker.js"].path, { type: "module" });
      this.worker.onerror = () => this.fail(this.isReady ? "memory" : "download");
      this.worker.onmessage = ({ data }) => this.hear(data);
      this.worker.postMessage({ setup: this.setup, base: new URL(".", location.href).href });
    }
    this.showLoading();
  }

  ask(message) {
    this.isBusy = true;
    this.worker.postMessage(JSON.stringify(message));
    this.showJob("Working it out");
  }

  hear({ loaded, isReady, job, share, answer, failure }) {
    if (failure) return this.fail(failure);
    if (job) return this.showJob(job, share);
    if (loaded) return Object.assign(this, { loaded }).showLoading();
    Object.assign(this, { isReady: true, isBusy: false });
    this.say("");
    if (isReady) this.host.ready();
    else this.host.answered(answer);
  }

  // Nothing but its end interrupts a worker. The next one starts from the browser's cache.
  stop(isCancelled) {
    // A busy worker lives on for a moment, and its last error says nothing of the next one.
    if (this.worker) Object.assign(this.worker, { onerror: () => false, onmessage: null }).terminate();
    Object.assign(this, { worker: null, isReady: false, isBusy: false, isNeeded: false });
    this.say("");
    this.host.stopped(isCancelled);
    if (isCancelled) this.start(false);
  }

  fail(failure) {
    const isHeard = this.isNeeded || this.isReady;
    this.failure = failure;
    this.stop(false);
    if (isHeard) this.say(FAILURES[failure], null, "Close", () => this.say(""));
  }

  showLoading() {
    if (!this.isNeeded) return;
    const isLoaded = this.loaded > 0.999;
    this.say(
      isLoaded ? "Starting Python" : "Fetching Python, once for all lessons",
      isLoaded ? undefined : this.loaded,
    );
  }

  showJob(label, share) {
    this.say(label, share, "Cancel", () => this.stop(true));
  }

  // A share of null is for a failure, which has no bar.
  say(textContent, share, label = "", onclick = null) {
    assign(this.box, { hidden: !textContent });
    this.box.setAttribute("role", share === null ? "alert" : "group");
    assign(this.words, { textContent });
    assign(this.bar, { hidden: share === null });
    if (typeof share === "number") this.bar.value = share;
    else this.bar.removeAttribute("value");
    assign(this.button, { textContent: label, hidden: !label, onclick });
  }
}
