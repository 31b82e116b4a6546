// A pinned run: its lines stay, faintly, in every panel whose axes measure the same thing.

import { enlarge } from "./enlarge.js";

/**
 * What a panel's axes measure, however far they reach. One without a title has only its range.
 * @param {Panel} panel
 */
export function measureOf({ layout: { xaxis, yaxis, title }, measures }) {
  const names = [xaxis, yaxis].map((axis) => axis?.title?.text || (axis?.title && title.text));
  return JSON.stringify([...names, measures, xaxis?.title ? "" : [xaxis?.range, yaxis?.range]]);
}

/**
 * The moving lines of these figures as they are now.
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
    ghosts.set(measureOf(panel), faint);
  }
  return ghosts;
}
