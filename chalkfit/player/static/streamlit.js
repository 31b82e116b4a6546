// The player as a Streamlit component.

import { katex, Plotly } from "./libraries.js";
import { Outbox } from "./outbox.js";
import { Player } from "./player.js";

/** @type {WeakMap<HTMLElement, {player: Player, outbox: Outbox, visit?: string}>} */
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
  player.load(data.scene);
  if (data.step && data.step.visit !== parts.visit) {
    parts.visit = data.step.visit;
    player.seek(data.step.frame);
  }
}

/** @param {Component} component */
export function unmount({ parentElement }) {
  const parts = mounted.get(parentElement);
  parts?.outbox.close();
  parts?.player.destroy();
  mounted.delete(parentElement);
}
