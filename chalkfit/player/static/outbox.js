// What the player tells Streamlit: its address, deeds, and gestures that found the live channel blocked.
//
// Streamlit drops events that come in quick succession. So one batch is in flight at a time and
// the rest wait. Only the newest address counts, and the moves of a drag collapse into the latest.

import { insist } from "./insisting.js";

/** A batch that is not confirmed by then is sent again. Python applies each id once. */
const PATIENCE = 4000;
/** Streamlit reconnects in its own time, and until a run has followed, its widgets are dead. */
const KNOCK = 300;

export class Outbox {
  constructor() {
    /** @type {(batch: Json) => void} */
    this.post = () => {};
    /** @type {Gesture[]} */
    this.gestures = [];
    /** @type {Deed[]} */
    this.deeds = [];
    /** @type {Whereabouts | null} */
    this.report = null;
    /** @type {{id: string, report: Whereabouts | null, gestures: Gesture[], deeds: Deed[]} | null} */
    this.inFlight = null;
    this.timer = 0;
    /** Whether Streamlit has yet to answer, after a lost connection. */
    this.knocking = false;
  }

  /** @param {Gesture} gesture */
  add(gesture) {
    const last = this.gestures.at(-1);
    if (last?.held && last.tool === gesture.tool)
      Object.assign(last, gesture, { again: last.again });
    else this.gestures.push({ ...gesture });
    this.flush();
  }

  /** @param {Whereabouts} report */
  tell(report) {
    this.report = report;
    this.flush();
  }

  /** @param {string} id the last batch that Python applied */
  confirm(id) {
    if (id !== this.inFlight?.id) return;
    this.knocking = false;
    this.close();
    this.flush();
  }

  /** What is in flight was lost with its session, and goes out again with the next batch. */
  recall() {
    this.gestures.unshift(...(this.inFlight?.gestures ?? []));
    this.deeds.unshift(...(this.inFlight?.deeds ?? []));
    this.close();
  }

  flush() {
    if (this.inFlight || !(this.report || this.gestures.length)) return;
    const batch = {
      id: `${Math.random()}`,
      report: this.report,
      gestures: this.gestures.splice(0),
      deeds: this.deeds.splice(0),
    };
    [this.inFlight, this.report] = [batch, null];
    this.post(batch);
    const again = () => this.post({ ...batch, time: Date.now() });
    this.timer = insist(again, this.knocking ? KNOCK : PATIENCE);
  }

  close() {
    clearInterval(this.timer);
    this.inFlight = null;
  }
}
