// Make the writes that a session asks for, and send it a copy of the records after any change.

import { transfer } from "../connection/transfer.js";
import { blobNames, readBlob, readRecords, write } from "./database.js";
import { askToPersist, forgetIfClosed } from "./privacy.js";
import { moveOldWork } from "./version1.js";

const otherTabs = new BroadcastChannel("chalkfit-records");
const secret = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Records {
  /**
   * @param {object} listeners
   * @param {() => void} listeners.onChange is called when the session has been sent changed records
   * @param {() => void} listeners.onActivity is called when a job begins or ends
   */
  constructor(listeners) {
    this.listeners = listeners;
    /** The server knows this browser's uploads by this secret. */
    this.browser = secret();
    this.session = "";
    /**
     * These are the numbers of the session's last write that has arrived, and of the last one
     * tried.
     */
    this.received = this.done = 0;
    /** @type {number[]} */
    this.failed = [];
    /** These requests for blobs have been answered. @type {Set<string>} */
    this.answered = new Set();
    this.jobs = 0;
    this.queue = this.open().catch(() => {}); // Without a database, each write reports failure.
    otherTabs.onmessage = () => this.enqueue(() => this.send().then(listeners.onChange));
  }

  get isWriting() {
    return this.done < this.received;
  }

  async open() {
    await moveOldWork().catch(() => {}); // If this fails, the old work stays for the next try.
    await forgetIfClosed();
    await write([{ key: "browser", record: { secret: this.browser }, fields: {} }]);
    this.browser = (await readRecords()).browser.secret;
  }

  /**
   * Jobs run one after another, so the session never gets an older copy after a newer one.
   * @param {() => Promise<unknown>} job
   */
  enqueue(job) {
    this.jobs += 1;
    this.listeners.onActivity();
    this.queue = this.queue
      .then(job)
      .catch(reportError)
      .then(() => {
        this.jobs -= 1;
        this.listeners.onActivity();
      });
  }

  /** @param {BridgeData} data */
  handleMessage({ session, writes, wanted_blobs }) {
    if (session !== this.session) {
      [this.session, this.received, this.done, this.failed] = [session, 0, 0, []];
      this.enqueue(() => this.send());
    }
    const fresh = writes.filter(({ number }) => number > this.received);
    this.received = fresh.at(-1)?.number ?? this.received;
    if (fresh.length) this.enqueue(() => this.writeAll(fresh, session));
    for (const [name, request] of Object.entries(wanted_blobs)) {
      if (!this.answered.has(request)) this.enqueue(() => this.sendBlob(name));
      this.answered.add(request);
    }
  }

  /**
   * @param {Write[]} writes
   * @param {string} session
   */
  async writeAll(writes, session) {
    for (const { number, changes } of writes) {
      const isKept = await this.writeOne(changes).then(
        () => true,
        () => false,
      );
      if (session !== this.session) continue;
      if (!isKept) this.failed.push(number);
      this.done = number;
    }
    this.listeners.onActivity();
    otherTabs.postMessage("changed");
    await this.send();
    this.listeners.onChange();
  }

  /** @param {Change[]} changes */
  async writeOne(changes) {
    const [known, added] = [await blobNames(), new Map()];
    for (const name of new Set(changes.flatMap(({ record }) => record?.blobs ?? []))) {
      if (!known.includes(name)) added.set(name, await transfer.fetch(name));
    }
    await write(changes, added);
    if (changes.some(({ key, record }) => key === "keeping" && record?.choice === "always"))
      askToPersist();
  }

  async send() {
    const { browser, done, failed } = this;
    const records = await readRecords().catch(() => ({}));
    const content = new Blob([JSON.stringify({ browser, records, done, failed })]);
    await transfer.sendUntilReceived({ box: "records", content });
  }

  /** @param {string} name */
  async sendBlob(name) {
    const content = await readBlob(name).catch(() => undefined);
    const file = { box: `blob/${name}`, content: new Blob(content ? [content] : []) };
    await transfer.sendUntilReceived(file);
  }
}
