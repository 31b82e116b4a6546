// Clicks and drags on a figure, as gestures in data coordinates.

import { axesOf } from "../render/plotly_internals.js";

/** In pixels: how near a mark counts as on it, and how far a click may wander. */
const REACH = 12;
const WOBBLE = 4;
const DOUBLE_CLICK = 300;

/**
 * @param {import("../render/figure.js").Figure} figure
 * @param {() => Tool | undefined} currentTool what a click does, besides the panel's own
 * @param {(gesture: Gesture) => void} send
 */
export function listen(figure, currentTool, send) {
  const { node, plot } = figure;
  let pending = 0;

  /** The nearest mark that has this kind of gesture.
   * @param {{clientX: number, clientY: number}} event
   * @param {"drag" | "click"} kind */
  function markAt(event, kind) {
    const axes = axesOf(plot);
    if (!axes) return null;
    const { px, py } = axes.locate(event);
    let [best, nearest] = [/** @type {Mark | null} */ (null), Infinity];
    for (const [trace, { meta, x, y }] of figure.drawn.entries()) {
      if (!meta?.[kind]) continue;
      for (let point = 0; point < x.length; point++) {
        const distance = Math.hypot(axes.x(x[point]) - px, axes.y(y[point]) - py);
        if (distance < Math.min(nearest, meta.reach ?? REACH)) {
          [best, nearest] = [{ trace, point }, distance];
        }
      }
    }
    if (!best) return null;
    const { meta, customdata } = figure.drawn[best.trace];
    return { tool: meta[kind], mark: customdata[best.point] };
  }

  /** @param {PointerEvent} event */
  function click(event) {
    const place = axesOf(plot)?.locate(event);
    if (!place?.inside) return;
    const { x, y } = place;
    const [cell, point, tool] = [markAt(event, "click"), markAt(event, "drag"), currentTool()];
    if (cell) send({ tool: cell.tool, mark: cell.mark, x, y });
    else if (tool?.kind === "place") send({ tool: tool.id, x, y });
    else if (tool?.id && point) send({ tool: tool.id, mark: point.mark });
    else if (figure.panel.click) send({ tool: figure.panel.click, x, y });
  }

  /** @param {PointerEvent} down */
  function press(down) {
    const further = down.pointerType === "touch" && !down.isPrimary;
    if (down.button || further || /** @type {Element} */ (down.target).closest(".modebar")) return;
    const second = pending !== 0;
    clearTimeout(pending);
    pending = 0;
    const grabbed = markAt(down, "drag");
    // Without the mouse events that would follow, Plotly does not begin a zoom.
    if (grabbed) down.preventDefault();
    const finished = new AbortController();
    const options = { signal: finished.signal, capture: true };
    let moved = false;
    /** The last that was sent of a drag. @type {Gesture | null} */
    let dragged = null;

    addEventListener(
      "pointermove",
      (event) => {
        if (figure.pinching) return finished.abort();
        moved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > WOBBLE;
        const place = axesOf(plot)?.locate(event);
        if (!grabbed || !moved || !place) return;
        figure.held = { ...grabbed, x: place.x, y: place.y };
        figure.drawHeld();
        send((dragged = { ...figure.held, held: true }));
      },
      options,
    );
    finished.signal.onabort = () => dragged && send({ ...dragged, held: false });
    addEventListener(
      "pointerup",
      (event) => {
        finished.abort();
        // After a zoom, wait to see whether this is the double click that undoes it.
        if (moved || second) return;
        if (figure.zoom) pending = setTimeout(() => ((pending = 0), click(event)), DOUBLE_CLICK);
        else click(event);
      },
      options,
    );
    addEventListener("pointercancel", () => finished.abort(), options);
  }

  node.addEventListener("pointerdown", press, true);
  // A finger on a point drags it. Anywhere else it scrolls the page.
  node.addEventListener(
    "touchstart",
    (event) => markAt(event.touches[0], "drag") && event.preventDefault(),
    { capture: true, passive: false },
  );
  node.addEventListener("pointermove", (event) => {
    if (figure.held) return;
    const over = markAt(event, "click") ? "click" : markAt(event, "drag") ? "drag" : "";
    node.dataset.over = over || (currentTool()?.kind === "place" ? "place" : "");
  });
}
