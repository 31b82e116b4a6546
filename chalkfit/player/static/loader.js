// Streamlit inlines this file. The rest is served, and so cached, as modules.

/** @param {Component} component */
export default function (component) {
  const { base, module } = component.data;
  const loaded = import(new URL(`${base}/player/${module}.js`, location.href).href);
  loaded.then(({ render }) => render(component));
  return () => loaded.then(({ unmount }) => unmount?.(component));
}
