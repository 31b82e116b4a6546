// A box to choose or drop a file, and under it perhaps the files that this browser keeps.

import { Channel } from "../channel.js";
import { element, setText } from "../dom.js";
import { insist } from "../insisting.js";
import { GONE, send } from "./sending.js";
import { forget, keptFiles, news, resend } from "./store.js";

/** Streamlit reconnects in its own time, and only then hears that it is to run again. */
const KNOCK = 500;

/**
 * Many files as one: a line of their names and sizes, and then their contents.
 * @param {File[]} files
 */
function bundled(files) {
  const list = JSON.stringify(files.map(({ name, size }) => [name, size]));
  return new File([list, "\n", ...files], files[0].name);
}

class Box {
  /** @param {BoxComponent} component */
  constructor(component) {
    this.component = component;
    this.input = element("input", { type: "file" });
    this.title = element("strong");
    this.hint = element("span");
    this.bar = element("progress", { hidden: "" });
    this.status = element("div", { role: "status" });
    this.list = element("div", { class: "cf-kept" });
    const zone = element("label", { class: "cf-drop" }, this.input, this.title, this.hint);
    this.node = element("div", { class: "cf-files" }, zone, this.bar, this.status, this.list);
    component.parentElement.append(this.node);
    /** Sends a file that found its session gone. @type {(() => void) | null} */
    this.pending = null;
    this.knocking = 0;
    this.input.onchange = () => {
      const files = [...(this.input.files ?? [])];
      const file = this.input.multiple && files.length ? bundled(files) : files[0];
      this.input.value = "";
      if (file) this.deliver((ticket) => this.post(file, ticket));
    };
    this.closing = new AbortController();
    const { signal } = this.closing;
    news.addEventListener("change", () => this.listFiles(), { signal });
    news.addEventListener("error", () => this.say("unkept"), { signal });
    // A page without a player has no other way to learn that the server is back.
    const rejoin = (/** @type {string} */ was) => was === "down" && this.knock();
    this.channel = component.data.listing ? new Channel(() => {}, rejoin) : null;
  }

  /** @param {BoxComponent} component */
  render(component) {
    const renewed = component.data.ticket !== this.component.data.ticket;
    this.component = component;
    clearInterval(this.knocking);
    this.input.multiple = component.data.several;
    setText(this.title, component.data.label);
    setText(this.hint, component.data.words.hint);
    this.listFiles();
    if (renewed) this.pending?.();
  }

  /**
   * @param {File} content
   * @param {string} ticket
   */
  post(content, ticket) {
    const parcel = { ticket, name: content.name, content, limit: this.component.data.limit };
    return send(parcel, (share) => (this.bar.value = share));
  }

  /** @param {(ticket: string) => Promise<number>} attempt */
  async deliver(attempt) {
    this.say("");
    this.pending = null;
    this.bar.hidden = false;
    this.bar.removeAttribute("value");
    const status = await attempt(this.component.data.ticket);
    this.bar.hidden = status !== GONE;
    if (status === GONE) this.pending = () => this.deliver(attempt);
    if (status === GONE || (status >= 200 && status < 300)) this.knock();
    else this.say("cut");
  }

  /** Have Streamlit run. */
  knock() {
    const knock = () => this.component.setStateValue("knock", Math.random());
    clearInterval(this.knocking);
    this.knocking = insist(knock, KNOCK);
    knock();
  }

  /** @param {string} word */
  say(word) {
    setText(this.status, this.component.data.words[word] ?? "");
  }

  async listFiles() {
    const files = this.component.data.listing ? await keptFiles() : [];
    const { words, current } = this.component.data;
    const key = JSON.stringify([files.map((file) => file.readings[0].id), words, current]);
    if (key === this.list.dataset.key) return;
    this.list.dataset.key = key;
    const rows = files.map(({ name, digest, readings }) => {
      const [open, drop] = [words.open, words.forget].map((word) =>
        element("button", { type: "button", "aria-label": `${word}: ${name}` }, word),
      );
      open.hidden = digest === current;
      open.onclick = () => this.deliver((ticket) => resend(readings[0].id, ticket));
      drop.onclick = async () => {
        await forget(digest);
        this.component.setStateValue("forgotten", [digest, Math.random()]);
      };
      return element("div", {}, element("span", {}, `${words.kept} ${name}`), open, drop);
    });
    this.list.replaceChildren(...rows);
  }
}

/** @type {WeakMap<HTMLElement, Box>} */
const boxes = new WeakMap();

/** @param {BoxComponent} component */
export function render(component) {
  const box = boxes.get(component.parentElement) ?? new Box(component);
  boxes.set(component.parentElement, box);
  box.render(component);
}

/** @param {BoxComponent} component */
export function unmount({ parentElement }) {
  const box = boxes.get(parentElement);
  clearInterval(box?.knocking);
  box?.closing.abort();
  box?.channel?.close();
  box?.node.remove();
  boxes.delete(parentElement);
}
