// The browser's own database. It has small records, and the large blobs that they name.

const NAME = "chalkfit-work";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function result(request) {
  return new Promise((done, fail) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => fail(request.error);
  });
}

/**
 * Run one transaction to its end. `work` may wait only for requests of that transaction.
 * @template T
 * @param {(records: IDBObjectStore, blobs: IDBObjectStore) => Promise<T>} work
 */
async function transact(work) {
  const opening = indexedDB.open(NAME, 1);
  opening.onupgradeneeded = () =>
    ["records", "blobs"].forEach((name) => opening.result.createObjectStore(name));
  const database = await result(opening);
  const transaction = database.transaction(["records", "blobs"], "readwrite");
  const ended = new Promise((done, fail) => {
    transaction.oncomplete = done;
    transaction.onabort = () => fail(transaction.error);
  });
  const working = work(transaction.objectStore("records"), transaction.objectStore("blobs"));
  working.catch(() => transaction.error || transaction.abort());
  const [value] = await Promise.all([working, ended]).finally(() => database.close());
  return value;
}

/**
 * @param {IDBObjectStore} records
 * @returns {Promise<Record<string, Json>>}
 */
async function all(records) {
  const [keys, values] = await Promise.all([
    result(records.getAllKeys()),
    result(records.getAll()),
  ]);
  return Object.fromEntries(keys.map((key, i) => [key, values[i]]));
}

export const readRecords = () => transact(all);

export const blobNames = () => transact((_records, blobs) => result(blobs.getAllKeys()));

/**
 * @param {string} name
 * @returns {Promise<ArrayBuffer | undefined>}
 */
export const readBlob = (name) => transact((_records, blobs) => result(blobs.get(name)));

/**
 * Return a record after a change. storage/records.py has the same rule.
 * @param {Json | undefined} old
 * @param {Change} change
 */
const applyChange = (old, { record, fields }) => (old && fields ? { ...old, ...fields } : record);

/**
 * Write all the changes or none. A blob is deleted with the last record that names it.
 * @param {Change[]} changes
 * @param {Map<string, ArrayBuffer>} [added] blobs
 */
export function write(changes, added = new Map()) {
  return transact(async (records, blobs) => {
    for (const change of changes) {
      const record = applyChange(await result(records.get(change.key)), change);
      if (record) records.put(record, change.key);
      else records.delete(change.key);
    }
    for (const [name, content] of added) blobs.put(content, name);
    const needed = new Set(
      Object.values(await all(records)).flatMap((record) => record.blobs ?? []),
    );
    for (const name of await result(blobs.getAllKeys())) if (!needed.has(name)) blobs.delete(name);
  });
}
