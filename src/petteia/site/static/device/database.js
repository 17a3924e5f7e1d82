/** The games in IndexedDB. See `Database` in petteia/site/device/store.py. */

const ABSENT = -1;
/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/** @returns {Promise<IDBDatabase>} */
const open = () =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open("petteia", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("tables", { keyPath: "id" });
      request.result.createObjectStore("kept"); // by table and key
    };
    request.onsuccess = () => {
      request.result.onclose = () => (opened = undefined);
      resolve(request.result);
    };
    request.onerror = () => reject(request.error);
  });

let refusing = false;

/** @param {boolean} refused a bot's move has no request to fail, so the page is told here */
function report(refused) {
  if (refused !== refusing) postMessage({ kind: "storage", refused });
  refusing = refused;
}

/**
 * Settles only once the transaction is on the disk.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(tables: IDBObjectStore, kept: IDBObjectStore) => {result: T}} work
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  try {
    const transaction = (await (opened ??= open())).transaction(["tables", "kept"], mode, { durability: "strict" });
    const outcome = work(transaction.objectStore("tables"), transaction.objectStore("kept"));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    if (mode === "readwrite") report(false);
    return outcome.result;
  } catch (error) {
    if (mode === "readwrite") report(true);
    opened = undefined; // a browser can drop the connection of a page in the background
    throw Object.assign(new Error(String(error)), { name: error instanceof DOMException ? error.name : "Error" });
  }
}

/**
 * Replace a table's row if it has this version, and say whether it had.
 * @param {string} id
 * @param {number} version
 * @param {(old: any) => object} replacement
 */
const swap = (id, version, replacement) =>
  transact("readwrite", (tables) => {
    const outcome = { result: false };
    const request = tables.get(id);
    request.onsuccess = () => {
      outcome.result = (request.result?.version ?? ABSENT) === version;
      if (outcome.result) tables.put(replacement(request.result));
    };
    return outcome;
  });

export const database = {
  /** @param {string} id */
  get: (id) => transact("readonly", (tables) => tables.get(id)),
  all: () => transact("readonly", (tables) => tables.getAll()),
  /** @type {(id: string, was: number, version: number, uptime: number, text: string) => Promise<boolean>} */
  put: (id, was, version, uptime, text) => swap(id, was, () => ({ id, version, uptime, text })),
  /** @type {(id: string, version: number, uptime: number) => Promise<boolean>} */
  advance: (id, version, uptime) => swap(id, version, (old) => ({ ...old, uptime: Math.max(old.uptime, uptime) })),
  /** @param {string} id */
  remove: (id) =>
    transact("readwrite", (tables, kept) => {
      kept.delete(IDBKeyRange.bound([id], [id, []]));
      return tables.delete(id);
    }),
  /** @type {(table: string, key: string, data: any) => Promise<unknown>} */
  keep(table, key, data) {
    const bytes = data.toJs();
    return transact("readwrite", (_, kept) => kept.put(bytes, [table, key]));
  },
  /** @type {(table: string, key: string) => Promise<unknown>} */
  kept: (table, key) => transact("readonly", (_, kept) => kept.get([table, key])),
};
