// The socket of the live channel. A tab has one for all pages, and reopens it when it closes.

import { ROOT } from "./address_bar.js";

/** The fingerprint of this code is a part of its URL. */
export const VERSION = import.meta.url.split("/").at(-4);
const ADDRESS = `${ROOT.href.replace(/^http/, "ws")}_stcore/stream?live=${VERSION}`;
/** The server closes the socket with this code if it has newer code for the browser. */
const OUTDATED = 4000;
const [RETRY_MS, CONNECT_TIMEOUT_MS] = [1000, 15000];

/** This fires "state" when the connection changes, and "reply" with a `head` and a `scene`. */
class Channel extends EventTarget {
  constructor() {
    super();
    /** @type {"opening" | "open" | "down"} */
    this.state = "opening";
    this.count = 0;
    this.socket = this.connect();
  }

  connect() {
    const socket = new WebSocket(ADDRESS);
    const timer = setTimeout(() => socket.close(), CONNECT_TIMEOUT_MS);
    socket.onopen = () => {
      clearTimeout(timer);
      this.enter("open");
    };
    socket.onmessage = ({ data }) => {
      const cut = data.indexOf("\n");
      const detail = { head: JSON.parse(data.slice(0, cut)), scene: data.slice(cut + 1) };
      this.dispatchEvent(new CustomEvent("reply", { detail }));
    };
    socket.onclose = ({ code }) => {
      clearTimeout(timer);
      if (code === OUTDATED) return location.reload();
      const wasOpen = this.state === "open";
      this.enter(wasOpen ? "opening" : "down");
      setTimeout(() => (this.socket = this.connect()), wasOpen ? 100 : RETRY_MS);
    };
    return socket;
  }

  /** @param {Channel["state"]} state */
  enter(state) {
    if (state === this.state) return;
    this.state = state;
    this.dispatchEvent(new Event("state"));
  }

  /**
   * @param {Json} request
   * @returns {number} its id, or 0 if the socket is not open
   */
  send(request) {
    if (this.socket.readyState !== WebSocket.OPEN) return 0;
    this.socket.send(JSON.stringify({ ...request, id: ++this.count }));
    return this.count;
  }

  /**
   * @param {(head: Reply, scene: string) => void} listener
   * @param {AbortSignal} [signal]
   */
  onReply(listener, signal) {
    const onEvent = (/** @type {any} */ { detail }) => listener(detail.head, detail.scene);
    this.addEventListener("reply", onEvent, { signal });
  }
}

export const channel = new Channel();
