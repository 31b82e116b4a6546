// The player as a Streamlit component. Either side may change the address, and tells the other.

import { echoes } from "./history.js";
import { libraries } from "./libraries.js";
import { Live } from "./live.js";
import { Outbox } from "./outbox.js";
import { Player } from "./player.js";
import { showInAddressBar } from "./position.js";

class Mounted {
  /**
   * @param {Component} component
   * @param {Libraries} loaded
   */
  constructor({ parentElement, data }, loaded) {
    this.page = location.pathname;
    /** What Python last sent. */
    this.data = { ...data, revision: "", visit: "" };
    /** The position that Python knows, or is being told. */
    this.told = "";
    this.outbox = new Outbox();
    this.player = new Player(
      parentElement,
      loaded,
      (deed) => this.act(deed),
      (gesture) => this.live.send(gesture),
    );
    this.player.onRest = () => this.rest();
    // A hand that leaves for a tab, a download or another page does not wait for the rest.
    const leaving = (/** @type {Event} */ { target }) =>
      this.player.root.contains(/** @type {Node} */ (target)) || this.rest();
    addEventListener("pointerdown", leaving, { capture: true, signal: this.player.closing.signal });
    /** @type {Live} */
    this.live = new Live(this.player, {
      arrive: (link) => this.arrive(link),
      detour: (gesture) => this.outbox.add(gesture),
      rejoin: () => {
        this.outbox.recall();
        this.outbox.knocking = true;
        this.report();
      },
    });
  }

  /** @param {Component} component */
  render({ data, setStateValue }) {
    const { player, outbox, live, data: before } = this;
    this.data = data;
    [live.path, live.token] = [data.page, data.token];
    player.invitation.offer(data.students);
    player.menu.site = data.students.address;
    outbox.post = (batch) => setStateValue("batch", batch);
    if (data.session !== before.session) {
      // The server has restarted. It knows nothing, and the player's address is the truth.
      outbox.recall();
      return this.report();
    }
    outbox.confirm(data.done);
    if (!outbox.inFlight) echoes.clear();
    if (!outbox.knocking && live.channel.state !== "down") player.status.cutOff(false);
    if (data.revision !== before.revision) {
      const visiting = data.visit !== before.visit;
      [player.menu.link, this.told] = [data.link, data.position];
      if (!outbox.inFlight && !player.frozen) player.release();
      live.rebase(visiting);
      // A player that has been mounted anew may lack a scene that Python thinks it has.
      if (data.scene) player.load(data.scene, { position: visiting ? data.position : undefined });
      else live.send({ tool: "" });
    }
    // Until Python has the player's newest address, its slide is about an older one.
    if (!outbox.inFlight || data.revision !== before.revision) player.strip.load(data.slide);
    live.ask();
    player.retheme();
    if (!player.playing) this.rest();
  }

  /** A deed is about the picture as it is now, so the address goes with it.
   * @param {Deed} deed */
  act(deed) {
    this.outbox.deeds.push(deed);
    this.report();
  }

  /** @param {Link} link */
  arrive({ query }) {
    if (location.pathname !== this.page) return;
    history.pushState(history.state, "", `?${query}`);
    showInAddressBar(this.player.position, this.player.timeline);
    this.report();
  }

  rest() {
    const { position, timeline, frozen } = this.player;
    if (location.pathname !== this.page || frozen || !timeline.name) return;
    showInAddressBar(position, timeline);
    if (this.data.listening && position !== this.told) this.report();
  }

  /** Let Streamlit bring the tabs up to date. */
  report() {
    const { menu, position } = this.player;
    this.told = position;
    echoes.add(menu.link.query);
    this.outbox.tell({ query: `${menu.link.query}&${position}`, revision: this.data.revision });
  }
}

/** @type {WeakMap<HTMLElement, Mounted>} */
const mounted = new WeakMap();

/**
 * Streamlit calls this again whenever its data or the theme changes.
 * @param {Component} component
 */
export async function render(component) {
  const loaded = await libraries;
  const parts = mounted.get(component.parentElement) ?? new Mounted(component, loaded);
  mounted.set(component.parentElement, parts);
  parts.render(component);
}

/** @param {Component} component */
export async function unmount({ parentElement }) {
  await libraries; // behind any render that still waits for them
  const parts = mounted.get(parentElement);
  parts?.outbox.close();
  parts?.live.close();
  parts?.player.destroy();
  mounted.delete(parentElement);
}
