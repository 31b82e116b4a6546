// From gestures to scenes. While a finger is down the player gets drafts, and on release the whole.
//
// A request holds the address and every gesture since, so it can always be sent again. A release
// replaces whatever is in flight, and the moves of a drag wait and collapse into the newest.

import { Channel } from "./channel.js";

/** Where drafts take longer than `SWIFT` milliseconds, only every third leaves no panel out. */
const SWIFT = 20;
const THOROUGH = 3;
/** After so many milliseconds without an answer, say that the work goes on. */
const PATIENCE = 700;
/** No more requests than the screen has frames. */
const SPACING = 14;
/** While drafts take less than this, the next is asked for when the last is halfway. */
const BRISK = 130;

export class Live {
  /**
   * @param {import("./player.js").Player} player
   * @param {object} page
   * @param {(link: Link) => void} page.arrive the gestures have led to this address
   * @param {(gesture: Gesture) => void} page.detour the way for gestures if the channel is blocked
   * @param {() => void} page.rejoin the server is back
   */
  constructor(player, page) {
    this.player = player;
    this.page = page;
    this.path = this.token = "";
    /** Gestures that are complete and not yet answered. @type {Gesture[]} */
    this.released = [];
    /** Where the finger is, and whether that has been asked for. @type {Gesture | null} */
    this.held = null;
    this.owed = this.hurried = false;
    /** In flight, oldest first.
     * @type {{id: number, kind: "draft" | "preview" | "whole", sent: number, hurried: boolean}[]} */
    this.asked = [];
    this.count = this.waiting = this.spacing = this.sent = 0;
    /** How long answers take of late. */
    this.lag = BRISK;
    this.channel = new Channel(
      (head, scene) => this.receive(head, scene),
      (was) => this.reconnect(was),
    );
  }

  /** @param {Gesture} gesture */
  send(gesture) {
    this.player.frozen = Boolean(gesture.held);
    if (this.channel.state === "blocked") return this.page.detour(gesture);
    [this.held, this.owed] = gesture.held ? [gesture, true] : [null, false];
    if (!gesture.held) [this.released, this.asked] = [[...this.released, gesture], []];
    this.ask();
  }

  /** Ask for whatever is due, if there is room. */
  ask() {
    clearTimeout(this.spacing);
    const { player, held, released, asked } = this;
    // In mid-play one frame is not enough.
    const kind = released.length ? "whole" : player.playing ? "preview" : "draft";
    const due = released.length || (held && (this.owed || (this.hurried && !asked.length)));
    const overlaps = kind === "draft" && asked.length === 1 && this.lag < BRISK;
    // After a restart the server must first get an upload back.
    if (this.token && player.status.down) return;
    if (this.channel.state !== "open" || !due || (asked.length && !overlaps)) return;
    const early = this.sent + Math.max(SPACING, overlaps ? this.lag / 2 : 0) - performance.now();
    if (early > 0) return void (this.spacing = setTimeout(() => this.ask(), early));
    const gestures = kind === "whole" || !held ? released : [held];
    this.hurried = ++this.count % THOROUGH > 0 && kind === "draft" && this.owed && this.lag > SWIFT;
    this.sent = performance.now();
    asked.push({ id: this.count, kind, sent: this.sent, hurried: this.hurried });
    this.owed &&= kind === "whole";
    this.channel.send({
      id: this.count,
      address: `${this.path}?${player.menu.link.query}`,
      token: this.token,
      gestures: gestures.map((gesture) => ({ ...gesture, again: false })),
      focus:
        kind === "draft" ? { ...player.focus, hurried_by: this.hurried ? held?.tool : "" } : null,
    });
    clearTimeout(this.waiting);
    this.waiting = setTimeout(() => player.status.say("working", null), PATIENCE);
  }

  /**
   * @param {Reply} head
   * @param {string} scene
   */
  receive({ id, progress, error, link }, scene) {
    const [{ player }, asked] = [this, this.asked.find((request) => request.id === id)];
    if (!asked) return;
    clearTimeout(this.waiting);
    if (progress !== undefined) return player.status.say("working", progress);
    this.asked = this.asked.filter((request) => request.id > asked.id);
    if (asked.kind === "draft") this.lag += (performance.now() - asked.sent - this.lag) / 2;
    const arrived = asked.kind === "whole" && link;
    if (asked.kind === "whole") this.released = [];
    if (arrived) player.menu.link = link;
    this.ask(); // the server works on the next while this one is drawn
    player.status.say(error ?? "");
    if (asked.kind === "whole" && !this.held) player.release();
    if (error) return this.held || player.restore();
    if (asked.kind === "draft") player.sketch(scene, asked.hurried && this.lag < BRISK);
    else player.load(scene, { provisional: !arrived });
    if (arrived) this.page.arrive(link);
  }

  /** The page has moved to another address by itself.
   * @param {boolean} elsewhere whether gestures that are under way belong to the past */
  rebase(elsewhere) {
    if (elsewhere) [this.released, this.held] = [[], null];
    if (this.asked.length) this.player.status.say("");
    clearTimeout(this.waiting);
    [this.asked, this.owed] = [[], Boolean(this.held)];
    this.ask();
  }

  /** @param {string} was */
  reconnect(was) {
    const { state } = this.channel;
    if (state === "down") this.player.status.cutOff(true);
    if (state === "blocked") this.released.splice(0).forEach(this.page.detour);
    this.rebase(false);
    if (was === "down") this.page.rejoin();
  }

  close() {
    clearTimeout(this.waiting);
    clearTimeout(this.spacing);
    this.channel.close();
  }
}
