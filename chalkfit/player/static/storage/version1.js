// Move what version 1 stored in its two databases into the records. This happens once.

import { result, write } from "./database.js";

const bytes = (/** @type {BlobPart} */ content) => new Blob([content]).arrayBuffer();

/**
 * @param {string} name
 * @returns {Promise<Json[]>}
 */
async function entriesOf(name) {
  const database = await result(indexedDB.open(name));
  const has = database.objectStoreNames.contains("files");
  const entries = has
    ? await result(database.transaction("files").objectStore("files").getAll())
    : [];
  database.close();
  return entries;
}

export async function moveOldWork() {
  const known = (await indexedDB.databases()).map(({ name }) => name);
  const old = ["chalkfit", "chalkfit-desk"].filter((name) => known.includes(name));
  /** @type {Change[]} */
  const changes = [];
  const blobs = new Map();
  const add = (/** @type {string} */ key, /** @type {Json} */ record) =>
    changes.push({ key, record, fields: {} });
  for (const entry of (await Promise.all(old.map(entriesOf))).flat()) {
    const { digest, name, time } = entry;
    if (digest === "desk") {
      // Only Python can read a course, so storage/version1.py finishes this move.
      blobs.set("old-text", await bytes(entry.text)).set("old-zip", await bytes(entry.attachments));
      add("version-1", { blobs: ["old-text", "old-zip"] });
      continue;
    }
    blobs.set(digest, await bytes(entry.content));
    add(`file/${digest}`, { name, time, id: entry.readings[0].id, blobs: [digest] });
    for (const [i, { id, description }] of entry.readings.entries()) {
      blobs.set(`reading-${id}`, await bytes(description));
      add(`reading/${id}`, { digest, time: time - i, blobs: [`reading-${id}`, digest] });
    }
  }
  if (changes.length) await write(changes, blobs);
  for (const name of old) indexedDB.deleteDatabase(name);
}
