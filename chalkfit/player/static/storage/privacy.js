// Follow the user's choice of how long this computer keeps their work.

import { isReload } from "../connection/address_bar.js";
import { readRecords, write } from "./database.js";

const OPEN = "chalkfit-open";
/** Another open tab of the app answers within this many milliseconds. */
const ANSWER_TIMEOUT_MS = 400;

/** A tab that returns after this many milliseconds was closed, unless it was reloaded. */
const LONGEST_ABSENCE_MS = 10000;

const tabs = new BroadcastChannel(OPEN);
/** This is true if this tab has been open since the work was last cleared. */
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
    setTimeout(() => done(false), ANSWER_TIMEOUT_MS);
  });
}

/** "Reopen closed tab" restores `sessionStorage`, so the time of leaving is stored and checked. */
function hasStayedOpen() {
  const noted = sessionStorage.getItem(OPEN);
  return noted === "yes" || (!!noted && (isReload() || Date.now() - +noted < LONGEST_ABSENCE_MS));
}

addEventListener("pagehide", () => isOpen && sessionStorage.setItem(OPEN, `${Date.now()}`));
addEventListener("pageshow", () => isOpen && sessionStorage.setItem(OPEN, "yes"));

/** Clear the work if the user chose that and closed all tabs. A closed page cannot do so itself. */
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
