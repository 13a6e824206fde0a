// Python, in a worker. It takes one message at a time, and lessons/site/host.py answers it.
const tell = (news) => postMessage(news);

// Pyodide would only log a failed download, so all of them are made here, and counted.
function downloader(setup, base) {
  const total = setup.first.reduce((sum, name) => sum + setup.files[name].size, 0);
  let loaded = 0;
  const count = (chunk, stream) => {
    loaded += chunk.length;
    tell({ loaded: loaded / total });
    stream.enqueue(chunk);
  };
  const fetchFile = fetch.bind(globalThis);
  return async (name) => {
    const response = await fetchFile(new URL(setup.files[name].path, base));
    if (!response.ok) throw Object.assign(new Error(name), { isGone: response.status === 404 });
    const counted = response.body.pipeThrough(new TransformStream({ transform: count }));
    return new Response(counted.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  };
}

async function start({ setup, base }) {
  const address = (name) => new URL(setup.files[name].path, base).href;
  const download = downloader(setup, base);
  const orFail = (wanted) =>
    wanted.catch((error) => new Promise(() => tell({ failure: error.isGone ? "gone" : "download" })));
  const [wasm, stdlib, ...packages] = setup.first.map((name) => orFail(download(name)));
  const scripts = ["pyodide.js", "pyodide.asm.js"].map((name) => orFail(import(address(name))));
  const [loader, emscripten] = await Promise.all(scripts);
  globalThis.fetch = async (file) =>
    String(file).endsWith(".wasm")
      ? new Response(await wasm, { headers: { "Content-Type": "application/wasm" } })
      : new Response(await stdlib);
  const pyodide = await loader.loadPyodide({
    indexURL: base,
    createPyodideModule: emscripten.default,
    lockFileContents: { info: { abi_version: setup.abi }, packages: {} },
  });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const content of packages) pyodide.unpackArchive(await content, "zip", { extractDir });
  // What few screens need is fetched when Python first asks for it, and Python cannot wait in any other way.
  const install = (name) => {
    const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
    request.open("GET", address(`${name}.zip`), false);
    try {
      request.send();
    } catch {
      return false;
    }
    if (request.status === 200) pyodide.unpackArchive(request.response, "zip", { extractDir });
    return request.status === 200;
  };
  const later = Object.keys(setup.files).filter((name) => name.endsWith(".zip"));
  const report = (job, share) => tell({ job, share });
  return pyodide.pyimport(setup.module).Host(JSON.stringify(later), install, report).answer;
}

let answer;

self.onmessage = async ({ data }) => {
  try {
    if (answer) return tell({ answer: answer(data) });
    answer = await start(data);
    tell({ isReady: true });
  } catch (error) {
    console.error(error);
    tell({ failure: answer || /memory/i.test(error) ? "memory" : "browser" });
  }
};
