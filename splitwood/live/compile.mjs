// Runs compiling.py on Pyodide, whose bytecode only it can write. The arguments are its folder and the one to work in.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, work] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL: runtime });
pyodide.mountNodeFS("/work", work);
pyodide.runPython(readFileSync(new URL("compiling.py", import.meta.url), "utf8"));
