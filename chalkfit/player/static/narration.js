// The sentences about the frame. In play each stands still for long enough to be read.

import { element } from "./dom.js";

/**
 * How many seconds it takes to read. A Chinese character says as much as three letters.
 * @param {string} text
 */
export function readingTime(text = "") {
  const length = text.length + 2 * (text.match(/[^\0-\u2e7f]/g)?.length ?? 0);
  return Math.min(length / 30, 5);
}

export class Narration {
  /** @param {import("./glossary.js").Glossary} glossary */
  constructor(glossary) {
    this.glossary = glossary;
    this.node = element("p", { class: "cf-narration", "aria-live": "polite" });
    /** @type {string[]} */
    this.frames = [];
    this.text = "";
    this.since = 0;
  }

  /** @param {string[]} frames */
  load(frames) {
    this.frames = frames;
    this.node.hidden = !frames.length;
    this.text = "";
    this.fit();
  }

  /** Keep room for the longest, so that nothing below moves in play. */
  fit() {
    const longest = this.frames.reduce((a, b) => (b.length > a.length ? b : a), "");
    const ruler = element("p", { class: "cf-narration", "aria-hidden": "true" }, longest);
    this.node.after(ruler);
    this.node.style.minHeight = `${ruler.offsetHeight}px`;
    ruler.remove();
  }

  /**
   * @param {number} frame
   * @param {number} speed of play, or 0 at rest
   */
  show(frame, speed) {
    const read = performance.now() - this.since >= (1000 * readingTime(this.text)) / speed;
    if (!speed || read || !frame) this.say(this.frames[frame] ?? "");
  }

  /** @param {string} text */
  say(text) {
    if (text === this.text) return;
    [this.text, this.since] = [text, performance.now()];
    this.node.replaceChildren(...this.glossary.linked(text));
  }
}
