// Python, off the page's thread. It loads Pyodide and the package, and then runs web/play.py.

import { loadPyodide } from "./python.js";
import { keepSaves } from "./saves.js";

const SAVES = "/saves";
const post = (message, visit) => postMessage({ text: JSON.stringify(message), visit });

const UNPACK = `
import pathlib, sys
from compression import zstd
pathlib.Path("/packages.zip").write_bytes(zstd.decompress(pathlib.Path("/packages.bin").read_bytes()))
pathlib.Path("/packages.bin").unlink()
sys.path.append("/packages.zip")`;

async function download(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${name}.`);
  const transform = (chunk, next) => (post({ loaded: chunk.length }), next.enqueue(chunk));
  return response.body.pipeThrough(new TransformStream({ transform }));
}

async function start() {
  const wasm = download("pyodide.asm.wasm").then((body) => new Response(body));
  const stdlib = download("stdlib.bin").then((body) => new Response(body.pipeThrough(new DecompressionStream("gzip"))));
  const packages = download("packages.bin").then((body) => new Response(body).arrayBuffer());
  const copies = [wasm, stdlib].map(async (response) => (await response).clone().blob());
  const [python] = await Promise.all([
    loadPyodide({
      indexURL: new URL(".", import.meta.url).href,
      env: { TABLETOP_SAVES: SAVES },
      files: { "pyodide.asm.wasm": wasm, "python_stdlib.zip": stdlib },
    }),
    packages,
    ...copies, // if a download breaks off, Pyodide itself only waits
  ]);
  python.FS.writeFile("/packages.bin", new Uint8Array(await packages));
  python.runPython(UNPACK);
  const saveChanges = await keepSaves(python.FS, SAVES);
  let current; // the visit, as play.js counts them, that Python is answering
  const page = python.pyimport("tabletop.web.play").PlayPage((text) => postMessage({ text, visit: current }));
  const asBytes = python.runPython("lambda buffer: buffer.to_bytes()");
  return ({ text, bytes, visit }) => {
    current = visit;
    if (bytes) page.receive(text, asBytes(bytes));
    else page.receive(text);
    const place = JSON.parse(page.place());
    saveChanges().then((isKept) => {
      page.is_kept = isKept;
      post({ place, isKept }, visit);
    });
  };
}

const started = start();
const stopped = (error) => (console.error(error), post({ stopped: String(error.message ?? error).trim().split("\n").at(-1) }));
started.catch(stopped);
onmessage = ({ data }) => started.then((receive) => receive(data), () => {}).catch(stopped);
