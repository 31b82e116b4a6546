// One entry in the browser's history for each thing that the user does.
//
// To change page, Streamlit first pushes the new query onto the old path. Back would then open
// one page with another's settings.

/** Queries that the player has written itself. Streamlit repeats them, late.
 * @type {Set<string>} */
export const echoes = new Set();

const push = history.pushState.bind(history);
let acted = false;

for (const type of ["pointerdown", "click", "keydown", "change"])
  addEventListener(type, () => (acted = true), true);

history.pushState = (...entry) => {
  const [path, query] = `${entry[2]}`.split("?");
  if (path === location.pathname && echoes.has(query)) return;
  if (acted) push(...entry);
  else history.replaceState(...entry);
  acted = false;
};
