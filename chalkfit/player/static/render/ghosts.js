// A ghost is a faint copy of a pinned run's lines. It appears in every panel whose axes measure the
// same things.

import { enlarge } from "./enlarge.js";

/**
 * Return a key for what a panel's axes measure. Axes without a title are known by their ranges.
 * @param {Panel} panel
 */
export function axesKey({ layout: { xaxis, yaxis, title }, measures }) {
  const names = [xaxis, yaxis].map((axis) => axis?.title?.text || (axis?.title && title.text));
  return JSON.stringify([...names, measures, xaxis?.title ? "" : [xaxis?.range, yaxis?.range]]);
}

/**
 * Return faint copies of the moving lines that these figures show.
 * @param {import("./figure.js").Figure[]} figures
 */
export function ghostsOf(figures) {
  /** @type {Map<string, Json[]>} */
  const ghosts = new Map();
  for (const { drawn, tracks, panel, scale } of figures) {
    const moves = (/** @type {number} */ i) => tracks.some(({ trace }) => trace === i);
    const lines = drawn.filter(
      (t, i) => moves(i) && t.mode === "lines" && !t.fill && t.line.width >= 2 && t.opacity !== 0,
    );
    const faint = lines.map((t) => ({ ...structuredClone(t), opacity: 0.3, showlegend: false }));
    faint.forEach((trace) => enlarge(trace, 1 / scale));
    ghosts.set(axesKey(panel), faint);
  }
  return ghosts;
}
