// The player as a Streamlit component.

import { katex, Plotly } from "./libraries.js";
import { Outbox } from "./outbox.js";
import { Player } from "./player.js";
import { showInAddressBar } from "./position.js";

/** @type {WeakMap<HTMLElement, {player: Player, outbox: Outbox, visit?: string, told?: string}>} */
const mounted = new WeakMap();

/**
 * Streamlit calls this again for every new scene and every change of theme.
 * @param {Component} component
 */
export function render({ parentElement, data, setStateValue }) {
  let parts = mounted.get(parentElement);
  if (!parts) {
    const outbox = new Outbox();
    const player = new Player(parentElement, { Plotly, katex }, (gesture) => outbox.add(gesture));
    mounted.set(parentElement, (parts = { player, outbox }));
  }
  const { player, outbox } = parts;
  outbox.post = (batch) => setStateValue("batch", batch);
  outbox.confirm(data.done);
  if (outbox.idle) player.release();
  player.menu.link = data.link;
  const page = location.pathname;
  player.onRest = () => {
    if (location.pathname !== page) return;
    const { position } = player;
    showInAddressBar(position, player.timeline);
    if (position === data.position) parts.told = "";
    const news = `${data.position} to ${position}`;
    if (!data.listening || position === data.position || news === parts.told) return;
    parts.told = news;
    setStateValue("position", { query: position, id: Math.random() });
  };
  const visiting = data.visit !== parts.visit;
  parts.visit = data.visit;
  player.load(data.scene, visiting ? data.position : undefined);
  if (!player.playing) player.onRest();
}

/** @param {Component} component */
export function unmount({ parentElement }) {
  const parts = mounted.get(parentElement);
  parts?.outbox.close();
  parts?.player.destroy();
  mounted.delete(parentElement);
}
