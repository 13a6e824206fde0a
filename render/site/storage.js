// The visitor's records (lessons/kit/kept.py). A browser may refuse to keep one, or even a look at its storage.
// Sites on one host share a storage, so each has its folder in its keys.
const keyOf = (name) => `splitwood.${name}@${new URL(".", location.href).pathname}`;
const unstored = new Map(); // what it refused, which a Python that is started again still gets

export function stored(name) {
  try {
    return unstored.has(name) ? unstored.get(name) : localStorage.getItem(keyOf(name));
  } catch {
    return null;
  }
}

// If the new text has no room, a shared record keeps its last. A table must not come back in another's place.
export function store(name, text, isShared) {
  unstored.set(name, text);
  try {
    if (!isShared || text === null) localStorage.removeItem(keyOf(name));
    if (text !== null) localStorage.setItem(keyOf(name), text);
    return unstored.delete(name);
  } catch {
    return text === null;
  }
}
