// One entry in the browser's history for each thing that the visitor does, and one owner of the address.
const STREAMLITS_OWN = ["embed", "embed_options"];
const owners = new Set();
let hasActed = false;
let writing;

// Streamlit adds a page and its parameters apart and in either order, so Back could open one page with the
// parameters of another.
function record(address) {
  History.prototype[hasActed ? "pushState" : "replaceState"].call(history, {}, "", address);
  hasActed = false;
}

export function watchHistory() {
  if (Object.hasOwn(history, "pushState")) return;
  for (const action of ["pointerup", "click", "keydown"]) addEventListener(action, () => (hasActed = true), true);
  addEventListener("popstate", () => {
    hasActed = false;
    clearTimeout(writing);
  });
  history.pushState = (_state, _title, address) => {
    const isSamePage = new URL(address, location.href).pathname === location.pathname;
    if (isSamePage && [...owners].some((isOwner) => isOwner())) return;
    clearTimeout(writing);
    record(address);
  };
}

// While a player is on the page, it alone writes the parameters: Streamlit's copy may lag behind its step.
export function claimAddress(isOwner, signal) {
  owners.add(isOwner);
  signal.addEventListener("abort", () => owners.delete(isOwner));
}

export function writeAddress(query) {
  clearTimeout(writing);
  const now = new URLSearchParams(location.search);
  const kept = STREAMLITS_OWN.flatMap((name) =>
    now.getAll(name).map((value) => `${name}=${encodeURIComponent(value)}`),
  );
  const search = [query, ...kept].filter(Boolean).join("&");
  const sorted = (params) => [...params].sort().join();
  if (sorted(new URLSearchParams(search)) === sorted(now)) return;
  try {
    record(location.pathname + (search && `?${search}`));
  } catch {
    writing = setTimeout(() => writeAddress(query), 1000); // Safari limits how often the address may change
  }
}
