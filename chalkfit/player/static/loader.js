// Streamlit inlines this file. The rest of the player is served, and so cached, as modules.

/** @param {Component} component */
export default function (component) {
  const loaded = import(new URL(`${component.data.base}/player/streamlit.js`, location.href).href);
  loaded.then((player) => player.render(component));
  return () => loaded.then((player) => player.unmount(component));
}
