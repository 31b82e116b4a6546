// A file's way to its session, and back. See server/file_transfer.py.

import { element } from "../render/dom.js";

const ROUTE = new URL("../../file", import.meta.url);
export const GONE = 410;
/** Milliseconds before a transfer that broke off is tried again. */
const RETRY = 1000;

/** @typedef {{box: string, content: Blob, name?: string, limit?: number}} OutgoingFile */

/** Says "session" when there is a new one. */
class Transfer extends EventTarget {
  ticket = "";

  /** @param {string} ticket the session's secret */
  use(ticket) {
    if (ticket === this.ticket) return;
    this.ticket = ticket;
    this.dispatchEvent(new Event("session"));
  }

  /**
   * Resolves to the status of the answer, or to 0 if the transfer broke off.
   * @param {OutgoingFile} file
   * @param {(share: number) => void} [onProgress]
   * @param {AbortSignal} [signal]
   * @returns {Promise<number>}
   */
  send({ box, content, name = "", limit = Infinity }, onProgress, signal) {
    const request = new XMLHttpRequest(); // fetch reports no progress
    request.open("POST", ROUTE);
    request.setRequestHeader("X-Ticket", this.ticket);
    request.setRequestHeader("X-Box", box);
    request.setRequestHeader("X-Name", encodeURIComponent(name));
    request.setRequestHeader("X-Size", `${content.size}`);
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
    signal?.addEventListener("abort", () => request.abort());
    request.send(content.size > limit ? null : content); // its size alone gets the refusal
    return new Promise((done) => (request.onloadend = () => done(request.status)));
  }

  /**
   * Try again until the server answers, or the session has ended.
   * @param {OutgoingFile} file
   */
  async sendUntilReceived(file) {
    const { ticket } = this;
    while ([0, 502, 503, 504].includes(await this.send(file))) {
      await new Promise((done) => setTimeout(done, RETRY));
      if (ticket !== this.ticket) return;
    }
  }

  /**
   * As bytes, since a private window in WebKit cannot store a Blob.
   * @param {string} name of a download or a blob
   */
  async fetch(name) {
    const address = `${ROUTE}?${new URLSearchParams({ name })}`;
    const response = await fetch(address, { headers: { "X-Ticket": this.ticket } });
    if (!response.ok) throw new Error(`${name}: ${response.status}`);
    return response.arrayBuffer();
  }
}

export const transfer = new Transfer();

/**
 * Save a file that the session has made.
 * @param {string} id
 * @param {string} name
 */
export async function download(id, name) {
  const href = URL.createObjectURL(new Blob([await transfer.fetch(id)]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
