// The owner of the address: one ordered list of actions, and the state that they lead to.
//
// A gesture and Back join the list at once. A Streamlit widget's action joins it when the session's
// message arrives. If nothing else has happened meanwhile, that message has the right state too.
// Otherwise the live channel computes it from the whole list. See server/tab_state.py.

import { isReload, onHistory, showLink, shownLink } from "./address_bar.js";
import { channel, VERSION } from "./channel.js";

const STORAGE_KEY = `chalkfit-tab-${VERSION}`;
const MOST_ACTIONS = 200;
/** After a restart the server must first get an upload back. So many tries, a second apart. */
const MOST_TRIES = 60;

export const newId = () => Math.random().toString(36).slice(2);

/** Says "change" whenever the player may have to follow, and "report" when the session must. */
class Tab extends EventTarget {
  constructor() {
    super();
    /** @type {TabState | null} */
    this.state = null;
    /** Actions that are not yet in the state. @type {Action[]} */
    this.pending = [];
    /** Presses of the player's buttons, until the session has done them. @type {Command[]} */
    this.commands = [];
    /** The ids of those that it has done. @type {string[]} */
    this.doneCommands = [];
    /** It counts the changes that the session did not make itself. */
    this.revision = 0;
    /** The numbers of the session's last action that has arrived, and that is in the state. */
    this.received = this.applied = 0;
    this.session = this.browser = "";
    /** The request in flight, and how many actions it holds. */
    this.asked = { id: 0, count: 0, tries: 0 };
    /** The latest scene from the channel, and what the player is to say. */
    this.scene = { link: "", json: "" };
    this.error = "";
    /** The link whose scene the player has; and the position that the session knows. */
    this.shown = this.reportedPosition = "";
    /** While something is being stored, the address bar must not show an address that needs it. */
    this.isStoring = false;
    this.needsNewEntry = false;

    onHistory((link) => this.add({ kind: "link", link, visit: newId(), isHistory: true }));
    channel.onReply((head, scene) => this.receive(head, scene));
    channel.addEventListener("state", () => this.ask());
  }

  /** The address without its position. */
  get link() {
    return `${this.state?.page}?${this.state?.query}`;
  }

  /**
   * Take a message from the session.
   * @param {BridgeData} data
   */
  hear(data) {
    if (data.session !== this.session) this.begin(data);
    this.doneCommands = data.done_commands;
    this.dropDoneCommands();
    const fresh = data.actions.filter(({ number = 0 }) => number > this.received);
    this.received = fresh.at(-1)?.number ?? this.received;
    if (!fresh.length) return this.disagrees(data) ? this.report() : this.save();
    if (this.pending.length || data.revision !== this.revision) return this.add(...fresh);
    [this.applied, this.reportedPosition] = [this.received, data.tab.position];
    this.move(data.tab, true);
  }

  /** A command stays until its work is stored, so a reload before then gives it again. */
  dropDoneCommands() {
    if (this.isStoring) return;
    this.commands = this.commands.filter(({ id }) => !this.doneCommands.includes(id));
  }

  /**
   * A new session knows only the link that opened it. This tab may know more.
   * @param {BridgeData} data
   */
  begin({ session, tab, actions }) {
    const isRestart = Boolean(this.state);
    this.session = session;
    this.received = this.applied = isRestart ? 0 : (actions.at(-1)?.number ?? 0);
    if (!isRestart) this.restore(tab);
    this.pending = this.pending.map((action) => ({ ...action, number: undefined }));
    if (isRestart || this.commands.length || JSON.stringify(this.state) !== JSON.stringify(tab)) {
      this.report();
    }
    this.ask();
  }

  /**
   * Set the state of a page that has just loaded.
   * @param {TabState} opened the state that the link alone gives
   */
  restore(opened) {
    const before = stored();
    let state = opened;
    // The old page can still move on while the new one loads, so their links may differ.
    if (before && (isReload() || before.shownLink === shownLink())) {
      state = { ...before.state, visit: opened.visit };
      [this.pending, this.commands] = [before.pending, before.commands];
    } else if (before && !opened.chosen) {
      // Another link in the same tab: the other pages stay as they were left.
      state = { ...opened, last_links: before.state.last_links, chosen: before.state.chosen };
    }
    this.reportedPosition = opened.position;
    this.move((this.state = state), false);
  }

  /**
   * Whether a session that has heard every report is elsewhere all the same.
   * @param {BridgeData} data
   */
  disagrees({ tab, revision }) {
    const isSame = `${tab.page}?${tab.query}` === this.link && tab.visit === this.state?.visit;
    return !isSame && revision === this.revision && !this.pending.length;
  }

  /** @param {Action[]} actions */
  add(...actions) {
    this.pending.push(...actions);
    this.asked.tries = 0;
    this.ask();
    this.save();
  }

  /** Ask where the pending actions lead. The request replaces any that is in flight. */
  ask() {
    const actions = this.pending.slice(0, MOST_ACTIONS);
    if (actions.length && this.state) {
      const id = channel.send({ tab: this.state, actions, browser: this.browser });
      this.asked = { ...this.asked, id, count: actions.length };
    }
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {Reply} head
   * @param {string} json the scene, if the last action was a gesture
   */
  receive({ id, progress, tab, error, lacks_file }, json) {
    if (id !== this.asked.id || progress !== undefined) return;
    this.asked.id = 0;
    if (lacks_file && this.asked.tries++ < MOST_TRIES) {
      if (this.asked.tries === 1) this.report();
      return void setTimeout(() => this.ask(), 1000);
    }
    if (lacks_file && this.pending.some(({ kind }) => kind !== "gesture")) {
      // Only gestures need the file. The other actions still count.
      this.pending = this.pending.filter(({ kind }) => kind !== "gesture");
      return this.ask();
    }
    const done = this.pending.splice(0, this.asked.count);
    this.applied = Math.max(this.applied, ...done.map(({ number = 0 }) => number));
    this.error = error ?? "";
    if (tab && json) this.scene = { link: `${tab.page}?${tab.query}`, json };
    this.move(tab ?? /** @type {TabState} */ (this.state), !done.at(-1)?.isHistory);
    if (done.some(({ tool }) => tool !== "") || this.commands.length) this.report();
    this.ask();
  }

  /**
   * @param {TabState} state
   * @param {boolean} isNewEntry
   */
  move(state, isNewEntry) {
    const [link, old] = [this.link, this.state];
    // Within one visit the player knows best where it stands.
    this.state = state.visit === old?.visit ? { ...state, position: old.position } : state;
    this.needsNewEntry = isNewEntry && (this.needsNewEntry || this.link !== link);
    this.dispatchEvent(new Event("change"));
    this.save();
  }

  /**
   * The player has come to rest at this frame and zoom.
   * @param {string} position
   * @param {boolean} matters whether the page depends on it
   */
  rest(position, matters) {
    if (!this.state) return;
    this.state = { ...this.state, position };
    this.save();
    if (matters && position !== this.reportedPosition) this.report();
  }

  /**
   * It is about the address that the pending actions lead to, so it waits for them.
   * @param {PlayerCommand} command
   */
  command({ name, value = "" }) {
    this.commands.push({ id: newId(), name, value, link: "", visit: "" });
    if (!this.pending.length) this.report();
    this.save();
  }

  report() {
    if (!this.state) return;
    for (const command of this.pending.length ? [] : this.commands) {
      command.link ||= `${this.link}&${this.state.position}`;
      command.visit ||= this.state.visit;
    }
    [this.revision, this.reportedPosition] = [this.revision + 1, this.state.position];
    this.dispatchEvent(new Event("report"));
  }

  /** Write the address bar, and all that a reload is to find. */
  save() {
    const { state, pending, commands } = this;
    if (!state) return;
    if (!this.isStoring && !pending.some(({ isHistory }) => isHistory)) {
      showLink([this.link, state.position].filter(Boolean).join("&"), this.needsNewEntry);
      this.needsNewEntry = false;
    }
    try {
      const saved = { shownLink: shownLink(), state, pending, commands };
      sessionStorage.setItem(STORAGE_KEY, JSON.stringify(saved));
    } catch {
      // Without storage, a reload has only the address bar.
    }
  }
}

/** What `save` wrote before this page was loaded. */
function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
  } catch {
    return null;
  }
}

export const tab = new Tab();
