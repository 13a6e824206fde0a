// What all panels need of the page.
import morphdom from "./vendor/morphdom.js";

export const MOTION = 300; // milliseconds
export const FIELDS = "input, select, textarea";

export const clamp = (value, low, high) => Math.max(Math.min(value, high), low);
export const mayMove = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

export function grouped(things, keyOf) {
  const groups = new Map();
  for (const thing of things) {
    const key = keyOf(thing);
    if (!groups.get(key)?.push(thing)) groups.set(key, [thing]);
  }
  return groups;
}

export function make(parent, name, properties = {}) {
  const made = Object.assign(document.createElement(name), properties);
  parent?.append(made);
  return made;
}

// Setting what is there already would still cost a layout, and a screen reader's attention.
export function assign(element, properties) {
  for (const [name, value] of Object.entries(properties)) if (element[name] !== value) element[name] = value;
}

// A field takes the new markup's attributes, but what is being typed in it stays: see `settle` in stage.js.
function morphField(field, next) {
  for (const name of field.getAttributeNames()) if (!next.hasAttribute(name)) field.removeAttribute(name);
  for (const { name, value } of next.attributes)
    if (field.getAttribute(name) !== value) field.setAttribute(name, value);
  if (field.innerHTML !== next.innerHTML) field.innerHTML = next.innerHTML;
}

function needsMorphing(element, next) {
  if (element.isEqualNode(next)) return false;
  if (!element.matches(FIELDS)) return true;
  morphField(element, next);
  return false;
}

// Make an element like another, keeping the focus, the scrolling and transitions.
export function morph(element, next, childrenOnly = false) {
  morphdom(element, next, { childrenOnly, onBeforeElUpdated: needsMorphing });
}

// `html` comes from Python, which has escaped users' text.
export function fill(element, html) {
  const next = element.cloneNode(false);
  next.innerHTML = html;
  morph(element, next, true);
}
