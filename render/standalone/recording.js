// What a page carries: its recorded screens and its libraries, each gzipped in an element (__init__.py).
export function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (sign) => sign.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

export const recordingIn = async (page) => JSON.parse(await unpacked(page.getElementById("recording").textContent));

export const imported = async (packed) =>
  import(URL.createObjectURL(new Blob([await unpacked(packed)], { type: "text/javascript" })));
