// Plotly and KaTeX, from this server. It imports nothing, so that both start loading at once.

/**
 * Load a script and keep what it defines: Streamlit may put its own Plotly on `window` later.
 * @param {string} path
 * @param {string} name
 */
function library(path, name) {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = new URL(path, import.meta.url).href;
    script.onload = () => resolve(Reflect.get(window, name));
    script.onerror = () => reject(new Error(`Could not load ${script.src}`));
    document.head.append(script);
  });
}

/** A promise, since WebKit can loop for ever on a top-level `await` in a page that is being left.
 * @type {Promise<Libraries>} */
export const libraries = Promise.all([
  library("../plotly/plotly.min.js", "Plotly"),
  library("vendor/katex.min.js", "katex"),
]).then(([Plotly, katex]) => ({ Plotly, katex }));
