// A text box sends its text only when the user leaves it. So Back leaves the box first, and the
// browser asks before a reload or a closed tab would lose the text.

/** The box with text that has not been sent. @type {HTMLElement | null} */
let unsent = null;
/** A link waits this many milliseconds after a box has sent its text. */
const SENDING_MS = 300;
let sentAt = -Infinity;

addEventListener("input", ({ target }) => {
  const isTextBox = target instanceof HTMLElement && target.matches("textarea, input[type=text]");
  if (isTextBox && target.role !== "combobox") unsent = target;
});
addEventListener("focusout", () => {
  if (unsent) sentAt = performance.now();
  unsent = null;
});
// If a change of page follows the text at once, Streamlit joins the two and drops the text.
addEventListener(
  "click",
  (event) => {
    const link = /** @type {Element} */ (event.target).closest?.("a");
    const wait = sentAt + SENDING_MS - performance.now();
    if (!link || wait <= 0 || !event.isTrusted || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    setTimeout(() => link.click(), wait);
  },
  { capture: true },
);
addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey || unsent?.tagName === "INPUT")) unsent = null;
});
addEventListener("popstate", () => unsent?.blur(), { capture: true });
addEventListener("beforeunload", (event) => unsent?.isConnected && event.preventDefault());
