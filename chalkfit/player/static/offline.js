// The player in a page of its own: a saved file, or a frame in a notebook.

import { Player } from "./player.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} position */
export async function open(position) {
  const bytes = Uint8Array.from(atob(byId("plotly").textContent), (c) => c.charCodeAt(0));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const script = document.createElement("script");
  script.textContent = await new Response(unpacked).text();
  document.head.append(script);

  const frame = /** @type {HTMLElement | null} */ (frameElement);
  if (frame) {
    // A notebook's frame takes the height of the player, so the player cannot go by the frame's.
    const page = document.documentElement;
    page.classList.add("cf-framed");
    new ResizeObserver(() => (frame.style.height = `${page.offsetHeight + 2}px`)).observe(page);
  }
  const libraries = { Plotly: Reflect.get(window, "Plotly"), katex: Reflect.get(window, "katex") };
  new Player(byId("player"), libraries).load(byId("scene").textContent, { position });
}
