// Presenting is a state of the document, not of one player, so it continues on the next page.

const page = document.documentElement;
/** This fires "change" when presenting starts or ends. */
export const presentation = new EventTarget();

export const isPresenting = () => page.classList.contains("cf-lecture");

/** @param {boolean} on */
export function present(on) {
  if (on === isPresenting()) return;
  page.classList.toggle("cf-lecture", on);
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  // If the browser refuses full screen, the player still covers the window.
  if (on) page.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
  presentation.dispatchEvent(new Event("change"));
}

document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
addEventListener("keydown", ({ key, defaultPrevented }) => {
  if (key === "Escape" && !defaultPrevented) present(false);
});
// Only a click may ask for full screen, so clicks on Streamlit's Present button are handled here.
addEventListener(
  "click",
  ({ target }) => {
    if (/** @type {Element} */ (target).closest?.(".st-key-present button")) present(true);
  },
  true,
);
