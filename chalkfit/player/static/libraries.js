// Load Plotly and KaTeX from this server. This file imports nothing, so both start loading at once.

/**
 * Load a script and return what it defines. Streamlit may put its own Plotly on `window` later.
 * @param {string} path
 * @param {string} name
 */
function loadLibrary(path, name) {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = new URL(path, import.meta.url).href;
    script.onload = () => resolve(Reflect.get(window, name));
    script.onerror = () => reject(new Error(`Could not load ${script.src}`));
    document.head.append(script);
  });
}

/** @type {Promise<unknown> | undefined} */
let fullPlotly;

/** Return the Plotly that draws in three dimensions. If it cannot be loaded, a later call retries. */
function loadFullPlotly() {
  fullPlotly ??= loadLibrary("../plotly/full.js", "Plotly").catch(() => (fullPlotly = undefined));
  return fullPlotly;
}

/**
 * This is a promise, because a top-level `await` can freeze WebKit when the page is left.
 * @type {Promise<Libraries>}
 */
export const libraries = Promise.all([
  loadLibrary("../plotly/basic.js", "Plotly"),
  loadLibrary("vendor/katex.min.js", "katex"),
]).then(([Plotly, katex]) => ({ Plotly, katex, loadFullPlotly }));
