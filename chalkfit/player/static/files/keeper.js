// Unseen on a page with an upload: keeps the file, and sends it again when the server lacks it.

import { keep, news, resend } from "./store.js";

/** What has been seen to: an upload's token, and the ticket of a request. */
let [stored, answered] = ["", ""];
let queue = Promise.resolve();

/** @param {{data: Json}} component */
export function render({ data: { upload, wanted, ticket } }) {
  if (upload && upload.token !== stored) {
    stored = upload.token;
    queue = queue.then(() => keep(upload)).catch(() => void news.dispatchEvent(new Event("error")));
  }
  if (wanted && ticket !== answered) {
    answered = ticket;
    queue = queue.then(() => void resend(wanted, ticket));
  }
}
