// The browser's own database.

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((done, fail) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => fail(request.error);
  });
}

/**
 * One transaction, to its end.
 * @template T
 * @param {string} name of the database
 * @param {(files: IDBObjectStore) => IDBRequest<T>} act
 */
export async function transactIn(name, act) {
  const opening = indexedDB.open(name, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "digest" });
  const base = await result(opening);
  const transaction = base.transaction("files", "readwrite");
  const request = act(transaction.objectStore("files"));
  await new Promise((done, fail) => {
    transaction.oncomplete = done;
    transaction.onabort = () => fail(transaction.error);
  }).finally(() => base.close());
  return request.result;
}
