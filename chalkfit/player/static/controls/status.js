// The player's status message. It reports work in progress, a refusal or a lost connection.

import { element, setText } from "../render/dom.js";

export class Status {
  constructor() {
    this.text = element("span");
    this.bar = element("progress");
    this.node = element("div", { class: "cf-status", role: "status" }, this.text, this.bar);
    this.node.onclick = () => this.say("");
    /** @type {Record<string, string>} */
    this.words = {};
    /** While the server cannot be reached, that is shown whenever there is no other message. */
    this.down = false;
    this.say("");
  }

  /** @param {boolean} down */
  setDisconnected(down) {
    if (down === this.down) return;
    this.down = down;
    this.say("");
  }

  /**
   * @param {string} message a key of the scene's words, or a sentence; "" clears the message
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
