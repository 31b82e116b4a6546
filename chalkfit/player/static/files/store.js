// The user's latest files, in their own browser, each with the ways in which it has been read.

import { transactIn } from "./database.js";
import { fetchBack, send } from "./sending.js";

const MOST_FILES = 5;
const MOST_READINGS = 20;

/** Says "change" whenever the files do. */
export const news = new EventTarget();

/** @type {<T>(act: (files: IDBObjectStore) => IDBRequest<T>) => Promise<T>} */
const transact = (act) => transactIn("chalkfit", act);

/**
 * The latest first. A browser that stores nothing has none.
 * @returns {Promise<KeptFile[]>}
 */
export async function keptFiles() {
  const files = await transact((files) => files.getAll()).catch(() => []);
  return files.sort((a, b) => b.time - a.time);
}

/** @param {{id: string, digest: string, name: string, token: string}} upload */
export async function keep({ id, digest, name, token }) {
  const files = await keptFiles();
  const known = files.find((file) => file.digest === digest);
  if (known?.readings[0].id === id) return;
  const content = known?.content ?? (await fetchBack(token, "content"));
  const description = new TextDecoder().decode(await fetchBack(token, "description"));
  const earlier = known?.readings.filter((reading) => reading.id !== id) ?? [];
  const readings = [{ id, description }, ...earlier].slice(0, MOST_READINGS);
  await transact((files) => files.put({ digest, name, content, readings, time: Date.now() }));
  for (const old of files.filter((file) => file !== known).slice(MOST_FILES - 1)) {
    await forget(old.digest);
  }
  news.dispatchEvent(new Event("change"));
}

/** @param {string} digest */
export async function forget(digest) {
  await transact((files) => files.delete(digest));
  news.dispatchEvent(new Event("change"));
}

/**
 * Send the server the reading of a file that has this id. Without one, send nothing, to say so.
 * @param {string} id
 * @param {string} ticket
 */
export async function resend(id, ticket) {
  for (const { name, content, readings } of await keptFiles()) {
    const description = readings.find((reading) => reading.id === id)?.description;
    if (!description) continue;
    return send({ ticket, name, content: new Blob([description, "\n", content]), kept: true });
  }
  return send({ ticket, name: "", content: new Blob(), kept: true });
}
