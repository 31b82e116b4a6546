// The line under the pictures. It has the tools that edit the data, the dials and the captions.

import { button, element, setText } from "../render/dom.js";

export class Toolbar {
  /** @param {(gesture: Gesture) => void} send */
  constructor(send) {
    this.send = send;
    this.captions = element("div", { class: "cf-captions" });
    this.group = element("div", { class: "cf-tools", role: "group" });
    this.node = element("div", { class: "cf-toolbar" }, this.group, this.captions);
    /** This tool decides what a click on the main picture does. @type {Tool | undefined} */
    this.current = undefined;
    /** @type {Tool[]} */
    this.tools = [];
  }

  /** @param {Scene} scene */
  load({ tools, captions, words }) {
    this.say(captions);
    this.group.ariaLabel = words.tools;
    this.group.hidden = !tools.length;
    this.tools = tools;
    // Buttons are reused, so that one keeps the keyboard's focus when a new scene arrives.
    while (this.group.children.length > tools.length) this.group.lastChild?.remove();
    while (this.group.children.length < tools.length) this.group.append(button(null));
    const modes = tools.filter(({ kind }) => kind !== "button");
    this.choose(modes.find(({ id }) => id === this.current?.id) ?? modes[0]);
  }

  /** @param {string[]} captions */
  say(captions) {
    setText(this.captions, captions.join(" "));
  }

  /** @param {Tool | undefined} current */
  choose(current) {
    this.current = current;
    this.group.querySelectorAll("button").forEach((node, i) => {
      const tool = this.tools[i];
      const isMode = tool.kind !== "button";
      const mark = element("span", { style: `color: ${tool.color}` }, tool.label.slice(-1));
      node.replaceChildren(...(tool.color ? [tool.label.slice(0, -1), mark] : [tool.label]));
      node.disabled = !tool.enabled;
      node.ariaPressed = isMode ? `${tool === current}` : null;
      node.onclick = () => (isMode ? this.choose(tool) : this.send({ tool: tool.id }));
    });
  }
}
