// The classroom's tools: copy a link, pin a run, add it to a course, and present.

import { element } from "../render/dom.js";
import { present } from "./presenting.js";

/**
 * @typedef {object} Actions
 * @property {() => boolean} pin toggles the ghost, and says whether there is one now
 * @property {() => void} add
 * @property {() => string} position
 */

export class Menu {
  /** @param {Actions} actions */
  constructor({ pin, add, position }) {
    const button = () => element("button", { type: "button" });
    this.buttons = { link: button(), pin: button(), add: button(), present: button() };
    this.address = element("input", { readonly: "", hidden: "" });
    this.status = element("div", { role: "status" });
    this.summary = element("summary");
    const list = element("div", {}, ...Object.values(this.buttons), this.address, this.status);
    this.node = element("details", { class: "cf-menu" }, this.summary, list);
    /** The link's parameters, or why there can be no link. Offline there is neither. */
    this.link = { query: "", refusal: "" };
    /** Where students reach this page. A link to the teacher's localhost would be no use to them. */
    this.page = "";
    /** @type {Record<string, string>} */
    this.words = {};

    this.buttons.link.onclick = () => this.copy(position());
    this.buttons.pin.ariaPressed = "false";
    this.buttons.pin.onclick = () => {
      this.buttons.pin.ariaPressed = `${pin()}`;
      this.node.open = false;
    };
    this.buttons.present.onclick = () => {
      this.node.open = false;
      present(true);
    };
    this.buttons.add.onclick = () => {
      this.node.open = false;
      add();
    };
    this.node.ontoggle = () => {
      this.address.hidden = true;
      this.status.textContent = "";
    };
  }

  /** @param {Scene} scene */
  load({ words }) {
    this.words = words;
    this.summary.textContent = words.menu;
    this.address.ariaLabel = words.link;
    for (const [name, button] of Object.entries(this.buttons)) button.textContent = words[name];
    const { link, pin, add } = this.buttons;
    link.hidden = pin.hidden = add.hidden = !this.link.query && !this.link.refusal;
  }

  /** @param {string} position */
  async copy(position) {
    this.status.textContent = this.link.refusal;
    if (this.link.refusal) return;
    const query = [this.link.query, position].filter(Boolean).join("&");
    this.address.value = `${this.page}?${query}`;
    this.address.hidden = false;
    this.address.select();
    // Over plain HTTP, as on a classroom's network, only the older command can copy.
    const copied =
      document.execCommand("copy") ||
      (await navigator.clipboard?.writeText(this.address.value).then(
        () => true,
        () => false,
      ));
    this.status.textContent = this.words[copied ? "copied" : "selected"];
  }
}
