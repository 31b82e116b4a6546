// Two fingers zoom a figure and move it. Pinching all the way out returns to the whole picture.

import { axesOf } from "../render/plotly_internals.js";

/** @param {import("../render/figure.js").Figure} figure */
export function zoomByPinch(figure) {
  const { node, plot } = figure;

  /** The fingers' distance, and their middle as shares of the two axes. @param {TouchEvent} event */
  function grip({ touches: [a, b] }) {
    const middle = { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
    const shares = axesOf(plot)?.locate(middle).shares ?? [0.5, 0.5];
    return { apart: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1, shares };
  }

  /** @param {TouchEvent} down */
  function pinch(down) {
    const { xaxis, yaxis } = /** @type {any} */ (plot).layout ?? {};
    if (down.touches.length !== 2 || !xaxis?.range || xaxis.fixedrange || figure.pinching) return;
    down.preventDefault();
    figure.pinching = true;
    const [first, ranges] = [grip(down), [[...xaxis.range], [...yaxis.range]]];
    const [left, right] = figure.panel.layout.xaxis.range ?? xaxis.range;
    const finished = new AbortController();
    const options = { signal: finished.signal, passive: false };
    // Plotly may replace what a finger came down on, and its events then go to that node alone.
    for (const { target } of [...down.touches]) {
      target.addEventListener(
        "touchmove",
        (event) => move(/** @type {TouchEvent} */ (event)),
        options,
      );
      for (const type of ["touchend", "touchcancel"]) target.addEventListener(type, end, options);
    }

    /** @param {TouchEvent} event */
    function move(event) {
      if (event.touches.length < 2) return;
      event.preventDefault();
      const now = grip(event);
      const zoomed = ranges.map(([low, high], i) => {
        const span = ((high - low) * first.apart) / now.apart;
        const start = low + first.shares[i] * (high - low) - now.shares[i] * span;
        return [start, start + span];
      });
      const out = now.apart < first.apart && (zoomed[0][1] - zoomed[0][0]) / (right - left) >= 1;
      figure.zoomTo(out ? null : zoomed);
    }

    function end() {
      finished.abort();
      // Plotly hears this event next, and takes two quick fingers for a double click.
      setTimeout(() => (figure.pinching = false));
      figure.onZoom();
    }
  }

  node.addEventListener("touchstart", pinch, { capture: true, passive: false });
}
