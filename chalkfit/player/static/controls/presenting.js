// Presenting belongs to the document and not to one player, so it lasts from page to page.

const page = document.documentElement;
/** Says "change". */
export const presentation = new EventTarget();

export const isPresenting = () => page.classList.contains("cf-lecture");

/** @param {boolean} on */
export function present(on) {
  if (on === isPresenting()) return;
  page.classList.toggle("cf-lecture", on);
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  // Where full screen is refused, the player still covers the window.
  if (on) page.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
  presentation.dispatchEvent(new Event("change"));
}

document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
addEventListener("keydown", ({ key, defaultPrevented }) => {
  if (key === "Escape" && !defaultPrevented) present(false);
});
// Only a click can ask for full screen, so Streamlit's own button is heard here.
addEventListener(
  "click",
  ({ target }) => {
    if (/** @type {Element} */ (target).closest?.(".st-key-present button")) present(true);
  },
  true,
);
