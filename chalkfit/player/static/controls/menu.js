// The Share menu can copy a link, pin a run, add it to a course, and start presenting.

import { button, element } from "../render/dom.js";
import { present } from "./presenting.js";

/**
 * @typedef {object} Actions
 * @property {() => boolean} pin pins or unpins the run, and returns whether it is pinned
 * @property {() => void} add
 * @property {() => string} position
 */

export class Menu {
  /** @param {Actions} actions */
  constructor({ pin, add, position }) {
    const closeAnd = (/** @type {() => unknown} */ action) => () => {
      this.node.open = false;
      action();
    };
    /** @type {Record<string, HTMLButtonElement>} */
    this.buttons = {
      link: button(() => this.copy(position())),
      pin: button(closeAnd(() => (this.buttons.pin.ariaPressed = `${pin()}`))),
      add: button(closeAnd(add)),
      present: button(closeAnd(() => present(true))),
    };
    this.address = element("input", { readonly: "", hidden: "" });
    this.status = element("div", { role: "status" });
    this.summary = element("summary");
    const list = element("div", {}, ...Object.values(this.buttons), this.address, this.status);
    this.node = element("details", { class: "cf-menu" }, this.summary, list);
    /**
     * This has the link's query, or the reason why there can be no link. Offline, both are empty.
     */
    this.link = { query: "", refusal: "" };
    /** Students reach this page here. A link to the teacher's localhost would not work for them. */
    this.page = "";
    /** @type {Record<string, string>} */
    this.words = {};

    this.buttons.pin.ariaPressed = "false";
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
    for (const [name, node] of Object.entries(this.buttons)) node.textContent = words[name];
    const { link, pin, add } = this.buttons;
    link.hidden = pin.hidden = add.hidden = !this.link.query && !this.link.refusal;
  }

  /** @param {string} position */
  copy(position) {
    this.status.textContent = this.link.refusal;
    if (this.link.refusal) return;
    const query = [this.link.query, position].filter(Boolean).join("&");
    this.address.value = `${this.page}?${query}`;
    this.address.hidden = false;
    this.address.select();
    // Unlike `navigator.clipboard`, this command also works over plain http.
    const copied = document.execCommand("copy");
    this.status.textContent = this.words[copied ? "copied" : "selected"];
  }
}
