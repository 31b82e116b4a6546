// This hidden component is on every page. It carries the messages between the tab and its Streamlit
// session. The other end is ui/session/bridge.py.

import "../controls/presenting.js";
import "./clipboard.js";
import "./typing.js";
import { Records } from "../storage/records.js";
import { channel } from "./channel.js";
import { newId, tab } from "./tab.js";
import { download, transfer } from "./transfer.js";

/** A report that is not confirmed is sent again after this many milliseconds. */
const RETRY_MS = 2000;
/**
 * A report is repeated only between runs. A message restarts a run, so a long run would never end.
 */
const READY = "[data-test-connection-state=CONNECTED][data-test-script-state=notRunning]";

/** @type {(name: string, value: unknown) => void} */
let setStateValue = () => {};
/**
 * These are the ids of the last report sent and confirmed, and the page that the session last drew.
 */
const exchange = { sent: "", confirmed: "", drawnPage: "", timer: 0 };

/**
 * Send the tab's state to the session. The session then runs, and looks for files that have
 * arrived.
 */
export function report() {
  if (!tab.state) return;
  exchange.sent = newId();
  const message = {
    id: exchange.sent,
    session: tab.session,
    revision: tab.revision,
    applied: tab.applied,
    tab: tab.state,
    shown: tab.shown,
    commands: tab.commands.filter(({ link }) => link),
    drawn_page: exchange.drawnPage,
  };
  const send = () => setStateValue("report", { ...message, time: Date.now() });
  send();
  clearInterval(exchange.timer);
  exchange.timer = setInterval(() => document.querySelector(READY) && send(), RETRY_MS);
  showActivity();
}

/** Mark the page as busy or idle, so that tests can wait for it. */
function showActivity() {
  const isBusy = exchange.sent !== exchange.confirmed || tab.pending.length || records.jobs;
  document.documentElement.dataset.chalkfit = isBusy ? "busy" : "idle";
}

const records = new Records({
  onChange: report,
  onActivity() {
    [tab.isStoring, tab.browser] = [records.isWriting, records.browser];
    tab.dropDoneCommands();
    tab.save();
    showActivity();
  },
});
// A page shows new work before it is stored, so the browser asks before leaving in between.
addEventListener("beforeunload", (event) => records.isWriting && event.preventDefault());
tab.addEventListener("report", report);
tab.addEventListener("change", showActivity);

// Streamlit reconnects by itself, but runs only when it is asked to.
let wasDown = false;
channel.addEventListener("state", () => {
  if (channel.state === "open" && wasDown) tab.report();
  wasDown = channel.state === "down" || (wasDown && channel.state !== "open");
});

/** @type {Set<string>} */
const downloaded = new Set();

/** @param {Component<BridgeData>} component */
export function render(component) {
  const { data } = component;
  if (data.reports) setStateValue = component.setStateValue;
  if (data.session !== tab.session) exchange.sent = "";
  [exchange.confirmed, exchange.drawnPage] = [data.report_id, data.tab.page];
  if (!exchange.sent || exchange.confirmed === exchange.sent) {
    clearInterval(exchange.timer);
    exchange.sent = exchange.confirmed;
  }
  transfer.use(data.ticket);
  records.handleMessage(data);
  tab.handleMessage(data);
  for (const [id, name] of Object.entries(data.downloads)) {
    if (!downloaded.has(id)) download(id, name).catch(() => downloaded.delete(id) && report());
    downloaded.add(id);
  }
  showActivity();
}
