// The user's choice of how long this computer keeps their work.

import { isReload } from "../connection/address_bar.js";
import { readRecords, write } from "./database.js";

const OPEN = "chalkfit-open";
/** Milliseconds in which another tab of the app would answer. */
const PATIENCE = 400;

/** A tab that comes back after so many milliseconds had been closed, unless it was reloaded. */
const LONGEST_ABSENCE = 10000;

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

/** "Reopen closed tab" brings `sessionStorage` back, so it also holds when the page was left. */
function hasStayedOpen() {
  const noted = sessionStorage.getItem(OPEN);
  return noted === "yes" || (!!noted && (isReload() || Date.now() - +noted < LONGEST_ABSENCE));
}

addEventListener("pagehide", () => isOpen && sessionStorage.setItem(OPEN, `${Date.now()}`));
addEventListener("pageshow", () => isOpen && sessionStorage.setItem(OPEN, "yes"));

/** A page cannot act once it is closed. So the next one clears the work, before it shows any. */
export async function forgetIfClosed() {
  isOpen = hasStayedOpen();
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
