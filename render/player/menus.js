// The settings and other menus, for a host that has none of its own. Python writes what is in them.
import { assign, fill, make } from "./dom.js";

export class Menus {
  constructor(player, header) {
    Object.assign(this, { player, menus: new Map(), buttons: make(header, "div", { className: "sw-menu-buttons" }) });
    player.box.addEventListener(
      "pointerdown",
      ({ target }) => target.closest(".sw-menu, .sw-menu-buttons") || this.open(),
    );
    player.box.addEventListener("keydown", ({ key }) => key === "Escape" && this.open());
  }

  // Open the one of this title, and close the others.
  open(title) {
    const header = this.buttons.parentElement;
    this.player.box.style.setProperty("--sw-under-header", `${header.offsetTop + header.offsetHeight}px`);
    for (const [own, { button, box }] of this.menus) {
      button.setAttribute("aria-expanded", box.classList.toggle("sw-open", own === title));
    }
  }

  add(title) {
    const box = make(this.player.box, "aside", { className: "sw-menu" });
    const onclick = () => this.open(box.classList.contains("sw-open") ? undefined : title);
    const button = make(this.buttons, "button", { className: "sw-button", textContent: title, onclick });
    for (const element of [box, button]) element.dataset.menu = title;
    box.setAttribute("aria-label", title);
    button.setAttribute("aria-expanded", false);
    this.menus.set(title, { button, box });
  }

  show(contents = {}) {
    for (const title of Object.keys(contents)) if (!this.menus.has(title)) this.add(title);
    for (const [title, menu] of this.menus) {
      const html = contents[title] ?? "";
      for (const element of [menu.button, menu.box]) assign(element, { hidden: !html });
      if (html === menu.html) continue;
      // A fold stays as the visitor left it.
      fill(menu.box, menu.box.querySelector("details[open]") ? html.replace("<details", "<details open") : html);
      menu.html = html;
    }
  }
}
