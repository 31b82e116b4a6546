// A text box sends its text only when the user leaves it. So Back leaves the box first, and the
// browser asks before a reload or a closed tab would lose the text.

/** The box with text that has not been sent. @type {HTMLElement | null} */
let unsent = null;
/** A link waits at most this many milliseconds for the run that a box's text causes. */
const MOST_WAIT_MS = 3000;
/** This is resolved when that run has begun. @type {Promise<unknown> | null} */
let sending = null;

function nextRun() {
  return new Promise((resolve) => {
    const done = () => resolve(watcher.disconnect());
    const isRunning = () => document.querySelector("[data-test-script-state=running]");
    const watcher = new MutationObserver(() => isRunning() && done());
    watcher.observe(document.body, { subtree: true, attributeFilter: ["data-test-script-state"] });
    setTimeout(done, MOST_WAIT_MS);
  });
}

addEventListener("input", ({ target }) => {
  const isTextBox = target instanceof HTMLElement && target.matches("textarea, input[type=text]");
  if (isTextBox && target.role !== "combobox") unsent = target;
});
addEventListener("focusout", () => {
  if (unsent && !unsent.closest(".cf-player")) sending = nextRun().then(() => (sending = null));
  unsent = null;
});
// If a change of page follows the text at once, Streamlit joins the two and drops the text.
addEventListener(
  "click",
  (event) => {
    const link = /** @type {Element} */ (event.target).closest?.("a");
    if (!link || !sending || !event.isTrusted || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    link.dataset.chalkfit = "busy"; // Tests wait for this, as for the bridge's.
    sending.then(() => {
      delete link.dataset.chalkfit;
      link.click();
    });
  },
  { capture: true },
);
addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey || unsent?.tagName === "INPUT")) unsent = null;
});
addEventListener("popstate", () => unsent?.blur(), { capture: true });
addEventListener("beforeunload", (event) => unsent?.isConnected && event.preventDefault());
