// A Streamlit component in which the user chooses or drops a file.

import { element, setText } from "../render/dom.js";
import { report } from "./bridge.js";
import { GONE, transfer } from "./transfer.js";

/**
 * Join several files into one. Its first line lists their names and sizes, and their contents
 * follow.
 * @param {File[]} files
 */
function bundle(files) {
  const list = JSON.stringify(files.map(({ name, size }) => [name, size]));
  return new File([list, "\n", ...files], files[0].name);
}

class FileBox {
  /** @param {Component<FileBoxData>} component */
  constructor({ parentElement, data }) {
    /** @type {FileBoxData} */
    this.data = data;
    /** This ends the transfer in progress when another file is chosen. */
    this.sending = new AbortController();
    this.input = element("input", { type: "file" });
    this.title = element("strong");
    this.hint = element("span");
    this.bar = element("progress", { hidden: "" });
    this.status = element("div", { role: "status" });
    const zone = element("label", { class: "cf-drop" }, this.input, this.title, this.hint);
    this.node = element("div", { class: "cf-files" }, zone, this.bar, this.status);
    parentElement.append(this.node);
    this.input.onchange = () => {
      const files = [...(this.input.files ?? [])];
      const file = this.input.multiple && files.length ? bundle(files) : files[0];
      this.input.value = "";
      if (file) this.deliver(file);
    };
  }

  /** @param {FileBoxData} data */
  render(data) {
    this.data = data;
    this.input.multiple = data.several;
    setText(this.title, data.label);
    setText(this.hint, data.hint);
  }

  /** @param {File} content */
  async deliver(content) {
    const [{ box, limit, cut }, ticket] = [this.data, transfer.ticket];
    this.sending.abort();
    const { signal } = (this.sending = new AbortController());
    setText(this.status, "");
    this.bar.hidden = false;
    this.bar.removeAttribute("value");
    const file = { box, limit, content, name: content.name };
    const status = await transfer.send(file, (share) => (this.bar.value = share), signal);
    if (signal.aborted) return;
    this.bar.hidden = status !== GONE;
    if (status === GONE) {
      // The session has ended, so the file goes to the next session.
      if (ticket !== transfer.ticket) return void this.deliver(content);
      transfer.addEventListener("session", () => this.deliver(content), { once: true, signal });
    }
    if (status === GONE || (status >= 200 && status < 300)) report();
    else setText(this.status, cut);
  }
}

/** @type {WeakMap<HTMLElement, FileBox>} */
const boxes = new WeakMap();

/** @param {Component<FileBoxData>} component */
export function render(component) {
  const box = boxes.get(component.parentElement) ?? new FileBox(component);
  boxes.set(component.parentElement, box);
  box.render(component.data);
}

/** @param {Component<FileBoxData>} component */
export function unmount({ parentElement }) {
  boxes.get(parentElement)?.node.remove();
  boxes.delete(parentElement);
}
