// Two fingers zoom a figure and move it. Pinching all the way out shows the whole picture again.

import { axesOf } from "../render/plotly_internals.js";

/** @param {import("../render/figure.js").Figure} figure */
export function zoomByPinch(figure) {
  const { node, plot } = figure;

  /**
   * Return the distance between the fingers, and their midpoint as shares of the two axes.
   * @param {TouchEvent} event
   */
  function measureFingers({ touches: [a, b] }) {
    const middle = { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
    const shares = axesOf(plot)?.locate(middle).shares ?? [0.5, 0.5];
    return { distance: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1, shares };
  }

  /** @param {TouchEvent} down */
  function pinch(down) {
    const { xaxis, yaxis } = /** @type {any} */ (plot).layout ?? {};
    if (down.touches.length !== 2 || !xaxis?.range || xaxis.fixedrange || figure.pinching) return;
    down.preventDefault();
    figure.pinching = true;
    const [first, ranges] = [measureFingers(down), [[...xaxis.range], [...yaxis.range]]];
    const [left, right] = figure.panel.layout.xaxis.range ?? xaxis.range;
    const finished = new AbortController();
    const options = { signal: finished.signal, passive: false };
    // Plotly may remove the node that a finger touched. The finger's events then reach only that
    // node.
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
      const now = measureFingers(event);
      const zoomed = ranges.map(([low, high], i) => {
        const span = ((high - low) * first.distance) / now.distance;
        const start = low + first.shares[i] * (high - low) - now.shares[i] * span;
        return [start, start + span];
      });
      const out =
        now.distance < first.distance && (zoomed[0][1] - zoomed[0][0]) / (right - left) >= 1;
      figure.zoomTo(out ? null : zoomed);
    }

    function end() {
      finished.abort();
      // Plotly gets this event next, and would take two quick fingers for a double click.
      setTimeout(() => (figure.pinching = false));
      figure.onZoom();
    }
  }

  node.addEventListener("touchstart", pinch, { capture: true, passive: false });
}
