// During a drag the player shows drafts. A draft is the picture that a release would give.
//
// A draft changes no state. Only the newest position of a drag is requested.

/** If drafts take longer than this many milliseconds, most of them have only the main figures. */
const SLOW_DRAFT_MS = 20;
/** Even then, one in this many drafts has all its panels and its text. */
const COMPLETE_EVERY = 4;
/** And so does one in this many milliseconds, so that no text is ever far behind. */
const COMPLETE_EVERY_MS = 300;
/** Requests are at least this many milliseconds apart, which is about one frame of the screen. */
const SPACING_MS = 14;
/**
 * If drafts take fewer milliseconds than this, the next is requested when the last is half done.
 */
const OVERLAP_BELOW_MS = 130;

export class Drafts {
  /**
   * @param {import("../player.js").Player} player
   * @param {{state: TabState | null, pending: Action[], browser?: string}} tab owns the address
   * @param {LiveChannel} channel
   */
  constructor(player, tab, channel) {
    this.player = player;
    this.tab = tab;
    this.channel = channel;
    /**
     * This is the newest gesture of the drag. `needsDraft` is true until it is requested.
     * @type {Action | null}
     */
    this.held = null;
    this.needsDraft = this.isPartial = false;
    /**
     * These requests have no answer yet. The oldest is first.
     * @type {{id: number, allFrames: boolean, sent: number, isPartial: boolean}[]}
     */
    this.asked = [];
    this.count = this.timer = this.sent = 0;
    /** These are the id and the time of the newest request for a complete draft. */
    this.lastCompleteId = this.lastCompleteSent = 0;
    /** This is a moving average of the milliseconds that an answer takes. */
    this.lag = OVERLAP_BELOW_MS;
    channel.onReply((head, scene) => this.receive(head, scene), player.closing.signal);
  }

  /** @param {Action | null} gesture null when the drag ends */
  follow(gesture) {
    [this.held, this.needsDraft] = [gesture, Boolean(gesture)];
    if (!gesture) [this.asked, this.lastCompleteId] = [[], 0];
    this.ask();
  }

  /** Forget the unanswered requests, because the address or the connection has changed. */
  restart() {
    [this.asked, this.lastCompleteId, this.needsDraft] = [[], 0, Boolean(this.held)];
    this.ask();
  }

  /** Request a draft if one is needed and not too many are unanswered. */
  ask() {
    clearTimeout(this.timer);
    const { player, tab, channel, held, asked } = this;
    const allFrames = player.playing; // During play, one frame is not enough.
    const overlaps = !allFrames && asked.length === 1 && this.lag < OVERLAP_BELOW_MS;
    const due = this.needsDraft || (this.isPartial && !asked.length);
    if (!held || !due || tab.pending.length || (asked.length && !overlaps)) return;
    const early = this.sent + Math.max(SPACING_MS, overlaps ? this.lag / 2 : 0) - performance.now();
    if (early > 0) return void (this.timer = setTimeout(() => this.ask(), early));
    const isTextDue =
      ++this.count % COMPLETE_EVERY === 0 ||
      performance.now() + this.lag - this.lastCompleteSent > COMPLETE_EVERY_MS;
    this.isPartial = !isTextDue && !allFrames && this.needsDraft && this.lag > SLOW_DRAFT_MS;
    const id = channel.send({
      tab: { ...tab.state, last_links: {}, chosen: null, earlier_data: [] },
      actions: [held],
      browser: tab.browser,
      focus: allFrames ? null : { ...player.focus, gesture: this.isPartial ? held.tool : "" },
    });
    if (!id) return;
    [this.sent, this.needsDraft] = [performance.now(), false];
    if (!this.isPartial && !allFrames)
      [this.lastCompleteId, this.lastCompleteSent] = [id, this.sent];
    asked.push({ id, allFrames, sent: this.sent, isPartial: this.isPartial });
  }

  /**
   * @param {Reply} head
   * @param {string} scene
   */
  receive({ id, progress, error }, scene) {
    const [{ player }, asked] = [this, this.asked.find((request) => request.id === id)];
    // A complete draft takes longer, so the next one may overtake it. Its other parts are still new.
    if (!asked && scene && id === this.lastCompleteId) player.showDraft(scene, "skipped parts");
    if (!asked) return;
    if (progress !== undefined) return player.status.say("working", progress);
    this.asked = this.asked.filter((request) => request.id > asked.id);
    if (!asked.allFrames) this.lag += (performance.now() - asked.sent - this.lag) / 2;
    this.ask(); // The server works on the next draft while this one is drawn.
    player.status.say(error ?? "");
    if (!scene) return;
    if (asked.allFrames) player.load(scene, { provisional: true });
    else player.showDraft(scene, asked.isPartial ? "figures" : "all");
  }
}
