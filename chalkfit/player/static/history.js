// One entry in the browser's history for each thing that the user does.
//
// To change page, Streamlit first pushes the new query onto the old path. Back would then open
// one page with another's settings. A drag would also leave an entry for every refit.

const push = history.pushState.bind(history);
let acted = false;

for (const type of ["pointerdown", "click", "keydown"])
  addEventListener(type, () => (acted = true), true);

history.pushState = (...entry) => {
  if (acted) push(...entry);
  else history.replaceState(...entry);
  acted = false;
};

export {};
