// Over plain http, as on a classroom's network, a page has no `navigator.clipboard`. Streamlit's
// copy buttons need it, so this gives them one that uses the older command.

/** @param {string} text */
async function writeText(text) {
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  addEventListener("copy", fill, { capture: true });
  const copied = document.execCommand("copy");
  removeEventListener("copy", fill, { capture: true });
  if (!copied) throw new Error("The browser refused to copy.");
}

if (!navigator.clipboard) Object.defineProperty(navigator, "clipboard", { value: { writeText } });
