// The address bar and the history have one writer: this file.
//
// Streamlit would write a page's path before its settings are known, so that is switched off.

const { pushState, replaceState } = History.prototype;
history.pushState = history.replaceState = () => {};

/** The app's own folder, under whatever prefix a proxy has given it. */
export const ROOT = new URL("../../../../", import.meta.url);

/** What the address bar shows, from its page on. */
export function shownLink() {
  return location.pathname.slice(ROOT.pathname.length) + location.search;
}

/**
 * @param {string} link
 * @param {boolean} isNewEntry whether Back is to return to the link before
 */
export function showLink(link, isNewEntry) {
  if (link === shownLink()) return;
  (isNewEntry ? pushState : replaceState).call(history, null, "", ROOT.href + link);
}

/** @param {(link: string) => void} listener hears of Back and Forward */
export function onHistory(listener) {
  addEventListener("popstate", () => listener(shownLink()));
}

/** Whether this page was loaded by the Reload button. */
export function isReload() {
  const [navigation] = performance.getEntriesByType("navigation");
  return /** @type {PerformanceNavigationTiming | undefined} */ (navigation)?.type === "reload";
}
