// Streamlit puts this file into the page. It loads the other modules, which the browser can cache.

/** @param {Omit<Component<{}>, "data"> & {data: Uint8Array}} sent See ui/session/component.py. */
export default function (sent) {
  // Each is JSON without indentation, so neither has a line break in it.
  const [head, scene] = new TextDecoder().decode(sent.data).split("\n");
  const component = { ...sent, data: { ...JSON.parse(head), scene } };
  const { base, module, failure } = component.data;
  const loaded = import(new URL(`${base}/player/${module}.js`, location.href).href);
  loaded
    .then(({ render }) => render(component))
    .catch((error) => {
      const parent = component.parentElement;
      if (!parent.querySelector(".cf-failure")) {
        const message = { className: "cf-failure", role: "alert", textContent: failure };
        parent.append(Object.assign(document.createElement("p"), message));
      }
      throw error;
    });
  return () => loaded.then(({ unmount }) => unmount?.(component));
}
