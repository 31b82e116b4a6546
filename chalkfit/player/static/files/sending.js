// A file's way to its session, and back.

const ROUTE = new URL("../../file", import.meta.url);
export const GONE = 410;

/**
 * Resolves to the status of the answer, or to 0 if the transfer broke off.
 * @param {{ticket: string, name: string, content: Blob, kept?: boolean, limit?: number}} parcel
 * @param {(share: number) => void} [onProgress]
 * @returns {Promise<number>}
 */
export function send({ ticket, name, content, kept, limit = Infinity }, onProgress) {
  const request = new XMLHttpRequest(); // fetch reports no progress
  request.open("POST", ROUTE);
  request.setRequestHeader("X-Ticket", ticket);
  request.setRequestHeader("X-Name", encodeURIComponent(name));
  request.setRequestHeader("X-Size", `${content.size}`);
  if (kept) request.setRequestHeader("X-Kept", "1");
  request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
  request.send(content.size > limit ? null : content); // its size alone gets the refusal
  return new Promise((done) => (request.onloadend = () => done(request.status)));
}

/**
 * As bytes, since a private window in WebKit cannot store a Blob.
 * @param {string} token
 * @param {"content" | "description" | "desk" | "attachments"} part
 */
export async function fetchBack(token, part) {
  const response = await fetch(`${ROUTE}?part=${part}`, { headers: { "X-Token": token } });
  if (!response.ok) throw new Error(response.statusText);
  return response.arrayBuffer();
}
