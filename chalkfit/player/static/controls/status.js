// What the player has to say about itself: that it is working, was refused, or is cut off.

import { element, setText } from "../render/dom.js";

export class Status {
  constructor() {
    this.text = element("span");
    this.bar = element("progress");
    this.node = element("div", { class: "cf-status", role: "status" }, this.text, this.bar);
    this.node.onclick = () => this.say("");
    /** @type {Record<string, string>} */
    this.words = {};
    /** Whether the server is out of reach. That is said whenever nothing else is. */
    this.down = false;
    this.say("");
  }

  /** @param {boolean} down */
  cutOff(down) {
    if (down === this.down) return;
    this.down = down;
    this.say("");
  }

  /**
   * @param {string} message one of the scene's words, or a sentence; nothing clears it
   * @param {number | null} [share] of the work that is done; null if that is not known
   */
  say(message, share) {
    message ||= this.down ? "down" : "";
    setText(this.text, this.words[message] ?? message);
    this.node.hidden = !message;
    this.bar.hidden = share === undefined;
    if (share) this.bar.value = Math.max(share, this.bar.value);
    else this.bar.removeAttribute("value");
  }
}
