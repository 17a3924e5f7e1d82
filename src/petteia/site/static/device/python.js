/** Starts Python in a worker, with Petteia's files in it. */

const FOLDER = "/app";
const BLOCK = 512;

/** @param {unknown} error */
export const fail = (error) => postMessage({ kind: "failed", reason: String(error).trim().split("\n").at(-1) });

/**
 * Report how much of all that this worker fetches has come.
 * @param {number} total 0 for no reports, which cost a copy of each file
 */
function countDownloads(total) {
  const plainFetch = fetch;
  let come = 0;
  /** @param {Response} response */
  async function count(response) {
    const reader = response.body?.getReader();
    for (let part; (part = await reader?.read())?.value;) {
      come += part.value.length;
      postMessage({ kind: "progress", fraction: Math.min(1, come / total) });
    }
  }
  self.fetch = async (...request) => {
    const response = await plainFetch(...request).catch((error) => (fail(error), Promise.reject(error)));
    if (!response.ok) fail(`${response.url} is missing.`);
    if (total) count(response.clone()).catch(fail);
    return response;
  };
}

/** @param {string} url of a gzipped file */
async function unzipped(url) {
  const { body } = await fetch(url);
  const stream = body?.pipeThrough(new DecompressionStream("gzip")); // optional: DecompressionStream
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * Unpack a ustar archive of plain files. Python's own tarfile would take most of a second.
 * @param {any} files Emscripten's file system
 * @param {Uint8Array} tar
 */
function unpack(files, tar) {
  const decoder = new TextDecoder();
  /** @type {(start: number, length: number) => string} */
  const field = (start, length) => decoder.decode(tar.subarray(start, start + length)).split("\0")[0];
  const folders = new Set();
  for (let at = 0; tar[at];) {
    const path = [FOLDER, field(at + 345, 155), field(at, 100)].filter(Boolean).join("/");
    const size = parseInt(field(at + 124, 12), 8);
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) files.mkdirTree(folder);
    folders.add(folder);
    files.writeFile(path, tar.subarray(at + BLOCK, at + BLOCK + size), { canOwn: true });
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
}

/**
 * An import cannot wait for a promise, and a worker may block.
 * @param {string} url
 */
function fetchNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
    if (request.status !== 200) throw new Error(`${url} is missing.`);
  } catch (error) {
    fail(error);
    throw error;
  }
  return new Uint8Array(request.response);
}

/**
 * @param {{app: string, python: string, lazy: string[], bytes: number}} places
 * @param {string} module
 * @returns {Promise<any>} the module
 */
export async function startPython({ app, python, lazy, bytes }, module) {
  postMessage({ kind: "progress", fraction: bytes ? 0 : 1 });
  countDownloads(bytes);
  const archive = unzipped(`${app}petteia.pack`);
  archive.catch(fail);
  const { loadPyodide } = await import(`${python}pyodide.mjs`);
  const pyodide = await loadPyodide({ indexURL: python, stdLibURL: `${python}stdlib.zip` });
  pyodide._api.on_fatal = fail;
  unpack(pyodide.FS, await archive);
  // Imports make no garbage, so collecting it meanwhile only wastes time.
  pyodide.runPython(`import gc, sys; gc.disable(); sys.path.insert(0, "${FOLDER}")`);
  const fetchPackage = (/** @type {string} */ name) => fetchNow(`${python}${name}.pack`);
  pyodide.pyimport("petteia.site.device.lazy_packages").install(lazy, fetchPackage, FOLDER);
  const imported = pyodide.pyimport(module);
  pyodide.runPython("gc.freeze(); gc.enable()");
  return imported;
}

/**
 * The JavaScript value of a Python object, which is then let go.
 * @param {any} proxy
 */
export function taken(proxy) {
  const value = proxy.toJs();
  proxy.destroy();
  return value;
}
