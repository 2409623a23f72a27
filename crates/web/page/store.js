// The fights that this browser keeps.

/** The version of a `Kept` fight. */
export const FORMAT = 1;
const FIGHTS = "fights";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @template T @param {(store: IDBObjectStore) => IDBRequest<T>} use @returns {Promise<T>} Once it is written. */
async function withStore(use) {
  if (!database) {
    const request = indexedDB.open("beleaguer", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(FIGHTS, { keyPath: "id" });
    database = outcome(request);
  }
  const transaction = (await database).transaction(FIGHTS, "readwrite");
  const request = use(transaction.objectStore(FIGHTS));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @returns {Promise<Kept[]>} The latest first. */
export async function keptFights() {
  /** @type {Kept[]} */
  const all = await withStore((store) => store.getAll());
  return all.filter((it) => it.format === FORMAT).sort((one, other) => other.changed - one.changed);
}

/** @param {Kept} fight */
export async function keep(fight) {
  await withStore((store) => store.put({ ...fight, changed: Date.now() }));
}

/** @param {string} id */
export async function forget(id) {
  await withStore((store) => store.delete(id));
}
