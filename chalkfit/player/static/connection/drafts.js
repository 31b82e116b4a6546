// While a finger is down, the player gets drafts: the picture that a release there would give.
//
// A draft changes no state. The moves of a drag wait, and only the newest is asked for.

import { channel } from "./channel.js";
import { tab } from "./tab.js";

/** Where drafts take longer than `SWIFT` milliseconds, only every third leaves no panel out. */
const SWIFT = 20;
const THOROUGH = 3;
/** No more requests than the screen has frames. */
const SPACING = 14;
/** While drafts take less than this, the next is asked for when the last is halfway. */
const BRISK = 130;

export class Drafts {
  /** @param {import("../player.js").Player} player */
  constructor(player) {
    this.player = player;
    /** Where the finger is, and whether that has yet to be asked for. @type {Action | null} */
    this.held = null;
    this.owed = this.hurried = false;
    /** In flight, oldest first. @type {{id: number, whole: boolean, sent: number, hurried: boolean}[]} */
    this.asked = [];
    this.count = this.timer = this.sent = 0;
    /** How long answers take of late. */
    this.lag = BRISK;
    channel.onReply((head, scene) => this.receive(head, scene), player.closing.signal);
  }

  /** @param {Action | null} gesture null when the finger is lifted */
  follow(gesture) {
    [this.held, this.owed] = [gesture, Boolean(gesture)];
    if (!gesture) this.asked = [];
    this.ask();
  }

  /** The address or the connection has changed, so what is in flight is of no use. */
  restart() {
    [this.asked, this.owed] = [[], Boolean(this.held)];
    this.ask();
  }

  /** Ask for a draft if one is due, and there is room. */
  ask() {
    clearTimeout(this.timer);
    const { player, held, asked } = this;
    const whole = player.playing; // in mid-play one frame is not enough
    const overlaps = !whole && asked.length === 1 && this.lag < BRISK;
    const due = this.owed || (this.hurried && !asked.length);
    if (!held || !due || tab.pending.length || (asked.length && !overlaps)) return;
    const early = this.sent + Math.max(SPACING, overlaps ? this.lag / 2 : 0) - performance.now();
    if (early > 0) return void (this.timer = setTimeout(() => this.ask(), early));
    this.hurried = ++this.count % THOROUGH > 0 && !whole && this.owed && this.lag > SWIFT;
    const id = channel.send({
      tab: { ...tab.state, last_links: {}, chosen: null },
      actions: [held],
      browser: tab.browser,
      focus: whole ? null : { ...player.focus, hurried_by: this.hurried ? held.tool : "" },
    });
    if (!id) return;
    [this.sent, this.owed] = [performance.now(), false];
    asked.push({ id, whole, sent: this.sent, hurried: this.hurried });
  }

  /**
   * @param {Reply} head
   * @param {string} scene
   */
  receive({ id, progress, error }, scene) {
    const [{ player }, asked] = [this, this.asked.find((request) => request.id === id)];
    if (!asked) return;
    if (progress !== undefined) return player.status.say("working", progress);
    this.asked = this.asked.filter((request) => request.id > asked.id);
    if (!asked.whole) this.lag += (performance.now() - asked.sent - this.lag) / 2;
    this.ask(); // the server works on the next while this one is drawn
    player.status.say(error ?? "");
    if (!scene) return;
    if (asked.whole) player.load(scene, { provisional: true });
    else player.sketch(scene, asked.hurried && this.lag < BRISK);
  }
}
