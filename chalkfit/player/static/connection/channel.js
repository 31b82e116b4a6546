// The socket of the live channel, which keeps itself open. One serves the tab on every page.

import { ROOT } from "./address_bar.js";

/** The fingerprint of this code, from its path. */
export const VERSION = import.meta.url.split("/").at(-4);
const ADDRESS = `${ROOT.href.replace(/^http/, "ws")}_stcore/stream?live=${VERSION}`;
/** The server's word that it has newer code. */
const OUTDATED = 4000;
const [RETRY, PATIENCE] = [1000, 15000];

/** Says "state", and "reply" with a `head` and a `scene` as its detail. */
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
    const timer = setTimeout(() => socket.close(), PATIENCE);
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
      setTimeout(() => (this.socket = this.connect()), wasOpen ? 100 : RETRY);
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
    const hear = (/** @type {any} */ { detail }) => listener(detail.head, detail.scene);
    this.addEventListener("reply", hear, { signal });
  }
}

export const channel = new Channel();
