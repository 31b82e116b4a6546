// What the player has to say about itself: that it is working, was refused, or is cut off.

import { element, setText } from "./dom.js";

export class Status {
  constructor() {
    this.text = element("span");
    this.bar = element("progress");
    this.node = element("div", { class: "cf-status", role: "status" }, this.text, this.bar);
    this.node.onclick = () => this.say("");
    /** @type {Record<string, string>} */
    this.words = {};
    this.say("");
  }

  /**
   * @param {string} message one of the scene's words, or a sentence; nothing clears it
   * @param {number | null} [share] of the work that is done; null if that is not known
   */
  say(message, share) {
    setText(this.text, this.words[message] ?? message);
    this.node.hidden = !message;
    this.bar.hidden = share === undefined;
    if (share) this.bar.value = Math.max(share, this.bar.value);
    else this.bar.removeAttribute("value");
  }
}
