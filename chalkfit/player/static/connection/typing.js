// A text box sends its text only when the user leaves it. So Back leaves the box first, and the
// browser asks before a reload or a closed tab would lose the text.

/** The box with text that has not been sent. @type {HTMLElement | null} */
let unsent = null;

addEventListener("input", ({ target }) => {
  const isTextBox = target instanceof HTMLElement && target.matches("textarea, input[type=text]");
  if (isTextBox && target.role !== "combobox") unsent = target;
});
addEventListener("focusout", () => (unsent = null));
addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey || unsent?.tagName === "INPUT")) unsent = null;
});
addEventListener("popstate", () => unsent?.blur(), { capture: true });
addEventListener("beforeunload", (event) => unsent?.isConnected && event.preventDefault());
