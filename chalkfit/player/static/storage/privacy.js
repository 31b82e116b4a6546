// The user's choice of how long this computer keeps their work.

import { readRecords, write } from "./database.js";

const OPEN = "chalkfit-open";
/** Milliseconds in which another tab of the app would answer. */
const PATIENCE = 400;

const tabs = new BroadcastChannel(OPEN);
/** Whether this tab has been open since the work was last cleared. */
let isOpen = false;
tabs.addEventListener(
  "message",
  ({ data }) => data === "anyone?" && isOpen && tabs.postMessage("yes"),
);

/** @returns {Promise<boolean>} */
function isAnotherTabOpen() {
  return new Promise((done) => {
    tabs.addEventListener("message", ({ data }) => data === "yes" && done(true));
    tabs.postMessage("anyone?");
    setTimeout(() => done(false), PATIENCE);
  });
}

/** A page cannot act once it is closed. So the next one clears the work, before it shows any. */
export async function forgetIfClosed() {
  isOpen = Boolean(sessionStorage.getItem(OPEN)); // as after a reload
  const records = await readRecords();
  if (records.keeping?.choice === "while_open" && !isOpen && !(await isAnotherTabOpen())) {
    const keys = Object.keys(records).filter((key) => key !== "keeping");
    await write(keys.map((key) => ({ key, record: null, fields: null })));
  }
  isOpen = true;
  sessionStorage.setItem(OPEN, "yes");
}

/** Ask the browser not to clear the database by itself. Over plain http it cannot be asked. */
export function askToPersist() {
  navigator.storage?.persist?.().catch(() => {});
}
