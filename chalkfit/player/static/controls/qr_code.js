// Show the address for students as a QR code, which they can scan from the projector.

import { button, element } from "../render/dom.js";

export class QrCode {
  constructor() {
    this.button = button(() => this.node.showModal(), "cf-invite");
    this.button.hidden = true;
    this.code = element("img", { alt: "" });
    this.address = element("p");
    this.node = element("dialog", { class: "cf-invitation" }, this.code, this.address);
    this.node.onclick = () => this.node.close();
    // Any key closes it, and does nothing else.
    this.node.onkeydown = (event) => {
      event.preventDefault();
      this.node.close();
    };
  }

  /** @param {Students} students */
  offer({ address, code }) {
    this.button.hidden = !address;
    this.address.textContent = address;
    if (code) this.code.src = code;
  }

  /** @param {Scene} scene */
  load({ words }) {
    this.button.textContent = this.node.ariaLabel = words.invite;
  }
}
