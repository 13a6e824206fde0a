// The player's host on a student's phone. ui/room/phones.py is the other side.
import { assign, make } from "../../render/player/dom.js";
import { onStepKey } from "../../render/player/keys.js";
import { Player } from "../../render/player/player.js";
import { Ballot } from "./ballot.js";

const RETRY = 1500; // milliseconds, and up to as much again, so that a room does not come back all at once

// The same phone keeps its seat and its answers through a reload.
function phoneSecret() {
  const fresh = [...crypto.getRandomValues(new Uint32Array(4))].join("-");
  try {
    if (!localStorage.getItem("splitwood.phone")) localStorage.setItem("splitwood.phone", fresh);
    return localStorage.getItem("splitwood.phone");
  } catch {
    return fresh;
  }
}

class Phone {
  constructor(main) {
    Object.assign(this, {
      main,
      secret: phoneSecret(),
      looksAt: null,
      gone: main.querySelector("script").dataset.gone,
    });
    this.trouble = make(main, "p", { className: "sw-trouble", role: "alert" });
    this.rejoin = make(main, "button", {
      className: "sw-button sw-primary",
      textContent: "Rejoin the teacher",
      hidden: true,
    });
    this.rejoin.onclick = () => this.look(null);
    this.player = new Player(main, {
      library: (name) => import(new URL(name, import.meta.url)),
      moved: () => this.player.hasMoved && this.moved(this.player.step),
    });
    this.ballot = new Ballot(main, (answer) => this.send(answer));
    onStepKey(document, (direction) => this.player.move(direction));
    // A phone that has slept, or changed its network, may hold a connection that is dead.
    addEventListener("online", () => this.connect());
    document.addEventListener("visibilitychange", () => document.hidden || this.connect());
    this.connect();
  }

  connect() {
    if (this.hasEnded) return;
    clearTimeout(this.retry);
    this.hangUp();
    this.socket = new WebSocket(
      `${location.origin.replace("http", "ws")}${location.pathname}/socket?phone=${this.secret}`,
    );
    this.socket.onopen = () => {
      this.trouble.textContent = "";
      if (this.looksAt !== null) this.send({ look: this.looksAt });
      if (this.ballot.unconfirmed) this.send(this.ballot.unconfirmed);
    };
    this.socket.onmessage = ({ data }) => this.hear(JSON.parse(data));
    this.socket.onclose = async () => {
      this.trouble.textContent = "The connection is lost. Trying again…";
      this.retry = setTimeout(() => this.connect(), RETRY * (1 + Math.random()));
      const page = await fetch(location.href).catch(() => null);
      if (page?.status === 404) this.end(this.gone);
    };
  }

  hangUp() {
    if (this.socket) Object.assign(this.socket, { onclose: null, onmessage: null }).close();
  }

  send(message) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  // Back and Next pass over the steps that the teacher has left out.
  moved(step) {
    const from = this.looksAt ?? this.live;
    if (step === from) return;
    const seen = step < from ? this.seen.findLast((each) => each <= step) : this.seen.find((each) => each >= step);
    if (seen !== undefined && seen !== step) this.player.go(seen);
    else this.look(step < this.live ? step : null);
  }

  look(step) {
    if (step === this.looksAt) return;
    this.looksAt = step;
    this.player.hasMoved = step !== null;
    this.rejoin.hidden = step === null;
    this.send({ look: step });
    if (step === null) this.player.go(this.live);
  }

  hear({ ending, live, seen, screen, poll }) {
    if (ending) return this.end(ending);
    Object.assign(this, { live, seen });
    if (this.looksAt >= live) this.look(null);
    this.player.hasMoved = this.looksAt !== null;
    if (screen) this.player.receive({ ...screen, steps: live + 1 });
    this.ballot.show(poll);
    assign(this.ballot.box, { hidden: !poll || this.looksAt !== null });
  }

  end(textContent) {
    this.hasEnded = true;
    this.hangUp();
    this.main.replaceChildren(make(null, "p", { role: "alert", textContent }));
  }
}

new Phone(document.querySelector("main"));
