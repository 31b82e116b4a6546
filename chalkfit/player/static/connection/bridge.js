// Unseen on every page: the tab's exchange with its Streamlit session. See ui/session/bridge.py.

import "../controls/presenting.js";
import "./clipboard.js";
import { Records } from "../storage/records.js";
import { channel } from "./channel.js";
import { newId, tab } from "./tab.js";
import { download, transfer } from "./transfer.js";

/** A report that is not confirmed is sent again after so many milliseconds. */
const RETRY = 2000;
/** But never during a run: each message starts it anew, so a long one would never end. */
const READY = "[data-test-connection-state=CONNECTED][data-test-script-state=notRunning]";

/** @type {(name: string, value: unknown) => void} */
let setStateValue = () => {};
/** The last report's id and the one that the session has; and the page that it last drew. */
const exchange = { sent: "", confirmed: "", drawnPage: "", timer: 0 };

/** Tell the session the tab's state. That also makes it run, and look for files that have come. */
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
  exchange.timer = setInterval(() => document.querySelector(READY) && send(), RETRY);
  showActivity();
}

/** For tests, and for anyone who inspects the page: whether anything is still under way. */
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
  records.hear(data);
  tab.hear(data);
  for (const [id, name] of Object.entries(data.downloads)) {
    if (!downloaded.has(id)) download(id, name).catch(() => downloaded.delete(id) && report());
    downloaded.add(id);
  }
  showActivity();
}
