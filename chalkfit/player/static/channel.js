// The socket of the live channel, which keeps itself open.

const RETRY = { down: 1000, blocked: 5000 };
/** A proxy may hold a socket that it will never let through. */
const PATIENCE = 4000;

export class Channel {
  /**
   * @param {(head: Reply, scene: string) => void} receive
   * @param {(was: string) => void} onState
   */
  constructor(receive, onState) {
    this.receive = receive;
    this.onState = onState;
    /** "blocked" means that the server answers, but not on this socket.
     * @type {"opening" | "open" | "blocked" | "down" | "closed"} */
    this.state = "opening";
    this.timer = this.failures = 0;
    this.socket = this.connect();
  }

  connect() {
    const socket = new WebSocket(new URL("../live", import.meta.url.replace(/^http/, "ws")));
    this.timer = setTimeout(() => socket.close(), PATIENCE);
    socket.onopen = () => {
      clearTimeout(this.timer);
      this.failures = 0;
      this.enter("open");
    };
    socket.onmessage = ({ data }) => {
      const cut = data.indexOf("\n");
      this.receive(JSON.parse(data.slice(0, cut)), data.slice(cut + 1));
    };
    socket.onclose = () => this.lost();
    return socket;
  }

  async lost() {
    clearTimeout(this.timer);
    if (this.state === "open") this.enter("opening");
    // Any answer will do but a proxy's word that the server is gone.
    const reachable = await fetch(import.meta.url, { method: "HEAD", cache: "no-store" }).then(
      ({ status }) => status < 500,
      () => false,
    );
    if (this.state === "closed") return;
    this.failures = reachable ? this.failures + 1 : 0;
    const state = !reachable ? "down" : this.failures > 1 ? "blocked" : null;
    if (state) this.enter(state);
    this.timer = setTimeout(() => (this.socket = this.connect()), state ? RETRY[state] : 100);
  }

  /** @param {Channel["state"]} state */
  enter(state) {
    const was = this.state;
    this.state = state;
    if (state !== was) this.onState(was);
  }

  /** @param {Json} request */
  send(request) {
    this.socket.send(JSON.stringify(request));
  }

  close() {
    this.state = "closed";
    this.socket.onclose = null;
    clearTimeout(this.timer);
    this.socket.close();
  }
}
