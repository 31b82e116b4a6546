// Gestures on their way to Python.
//
// Streamlit drops events that come in quick succession. So one batch is in flight at a time,
// the rest wait, and the moves of a drag collapse into the latest.

/** A batch that is not confirmed by then is sent again. Python applies each id once. */
const PATIENCE = 8000;

export class Outbox {
  constructor() {
    /** @type {(batch: {id: string, gestures: Gesture[]}) => void} */
    this.post = () => {};
    /** @type {Gesture[]} */
    this.waiting = [];
    this.inFlight = "";
    this.timer = 0;
  }

  get idle() {
    return !this.inFlight;
  }

  /** @param {Gesture} gesture */
  add(gesture) {
    const last = this.waiting.at(-1);
    if (gesture.again && last?.tool === gesture.tool) {
      Object.assign(last, gesture, { again: last.again });
    } else {
      this.waiting.push(gesture);
    }
    this.flush();
  }

  /** @param {string} id the last batch that Python applied */
  confirm(id) {
    if (id !== this.inFlight) return;
    clearInterval(this.timer);
    this.inFlight = "";
    this.flush();
  }

  flush() {
    if (this.inFlight || !this.waiting.length) return;
    const batch = { id: `${Math.random()}`, gestures: this.waiting.splice(0) };
    this.inFlight = batch.id;
    this.post(batch);
    this.timer = setInterval(() => this.post(batch), PATIENCE);
  }

  close() {
    clearInterval(this.timer);
  }
}
