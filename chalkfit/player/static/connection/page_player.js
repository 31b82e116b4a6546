// The player on a page of the app. It shows the scene of the tab's address, whether that came from
// Streamlit or from the live channel, and turns gestures into the tab's actions.

import { libraries } from "../libraries.js";
import { Player } from "../player.js";
import { ROOT } from "./address_bar.js";
import { channel } from "./channel.js";
import { Drafts } from "./drafts.js";
import { tab } from "./tab.js";

/** After so many milliseconds without an answer, say that the work goes on. */
const PATIENCE = 700;

class PagePlayer {
  /**
   * @param {Component<PlayerData>} component
   * @param {Libraries} loaded
   */
  constructor({ parentElement, data }, loaded) {
    /** What the session last sent. @type {PlayerData} */
    this.data = data;
    /** What is on screen. After a gesture it is not the address's own scene until that is loaded. */
    this.shown = { link: "", visit: "", isTouched: false };
    /** The link whose scene has been asked of the channel, as the session did not send it. */
    this.askedFor = "";
    this.timer = 0;
    this.player = new Player(
      parentElement,
      loaded,
      (command) => this.command(command),
      (gesture) => this.gesture(gesture),
    );
    this.drafts = new Drafts(this.player);
    this.player.onRest = () => this.rest();
    const { signal } = this.player.closing;
    // A hand that leaves for a tab, a download or another page does not wait for the rest.
    const leaving = (/** @type {Event} */ { target }) =>
      this.player.root.contains(/** @type {Node} */ (target)) || this.rest();
    addEventListener("pointerdown", leaving, { capture: true, signal });
    tab.addEventListener("change", () => this.follow(), { signal });
    channel.onReply(({ id, progress }) => {
      if (id === tab.asked.id && progress !== undefined)
        this.player.status.say("working", progress);
    }, signal);
  }

  get page() {
    return this.data.link.split("?")[0];
  }

  /** Whether the picture is of the tab's address. */
  get isCurrent() {
    return this.shown.link === tab.link && this.shown.visit === tab.state?.visit;
  }

  /** @param {PlayerData} data */
  render(data) {
    this.data = data;
    this.player.invitation.offer(data.students);
    this.player.menu.page = new URL(this.page, data.students.address || ROOT).href;
    this.follow();
    this.player.retheme();
  }

  /** Bring the picture up to the tab's address, if its scene is here. */
  follow() {
    const { player, data, shown } = this;
    player.status.cutOff(channel.state === "down");
    if (!tab.state || tab.pending.length) return;
    if (this.timer || tab.error) player.status.say(tab.error);
    clearTimeout(this.timer);
    [this.timer, tab.error] = [0, ""];
    const isFromSession = data.link === tab.link && data.visit === tab.state.visit;
    if (!this.isCurrent || (shown.isTouched && !player.frozen)) {
      const scene = this.sceneOf(tab.link);
      if (scene) this.load(scene, tab.state);
      else if (isFromSession && this.askedFor !== tab.link) this.askForScene();
    }
    if (isFromSession && this.isCurrent) player.strip.load(data.slide);
    this.drafts.restart();
    if (!player.playing) this.rest();
  }

  /** @param {string} link */
  sceneOf(link) {
    if (link === this.shown.link) return this.player.source;
    return (
      (link === tab.scene.link && tab.scene.json) || (link === this.data.link && this.data.scene)
    );
  }

  /** A gesture with no tool changes nothing, and brings the scene. */
  askForScene() {
    this.askedFor = tab.link;
    this.gesture({ tool: "" });
  }

  /**
   * @param {string} scene
   * @param {TabState} state
   */
  load(scene, { visit, position, query, refusal }) {
    const isNewVisit = visit !== this.shown.visit;
    this.shown = { link: tab.link, visit, isTouched: this.player.frozen };
    [tab.shown, this.askedFor, this.player.menu.link] = [tab.link, "", { query, refusal }];
    if (!this.player.frozen) this.player.release();
    this.player.load(scene, { position: isNewVisit ? position : undefined });
    this.rest();
  }

  /** @param {Gesture} gesture */
  gesture({ held, ...gesture }) {
    const action = { ...gesture, kind: "gesture", page: this.page };
    [this.player.frozen, this.shown.isTouched] = [Boolean(held), true];
    this.drafts.follow(held ? action : null);
    if (held) return;
    clearTimeout(this.timer);
    const sayWorking = () => channel.state === "down" || this.player.status.say("working", null);
    this.timer = setTimeout(sayWorking, PATIENCE);
    tab.add(action);
  }

  /** @param {PlayerCommand} command */
  command(command) {
    this.rest();
    tab.command(command);
  }

  rest() {
    if (this.isCurrent && !this.player.frozen) tab.rest(this.player.position, this.data.listening);
  }

  destroy() {
    clearTimeout(this.timer);
    this.drafts.follow(null);
    if (tab.shown === this.shown.link) tab.shown = "";
    this.player.destroy();
  }
}

/** @type {WeakMap<HTMLElement, PagePlayer>} */
const players = new WeakMap();

/**
 * Streamlit calls this again whenever its data or the theme changes.
 * @param {Component<PlayerData>} component
 */
export async function render(component) {
  const loaded = await libraries;
  const player = players.get(component.parentElement) ?? new PagePlayer(component, loaded);
  players.set(component.parentElement, player);
  player.render(component.data);
}

/** @param {Component<PlayerData>} component */
export async function unmount({ parentElement }) {
  await libraries; // behind any render that still waits for them
  players.get(parentElement)?.destroy();
  players.delete(parentElement);
}
