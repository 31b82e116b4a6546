// Turn clicks and drags on a figure into gestures in data coordinates.

import { axesOf } from "../render/plotly_internals.js";

/** The pointer is on a mark if it is within this many pixels. */
const REACH = 12;
/** A press is still a click if the pointer moves no more than this many pixels. */
const CLICK_TOLERANCE = 4;
const DOUBLE_CLICK_MS = 300;

/**
 * @param {import("../render/figure.js").Figure} figure
 * @param {() => Tool | undefined} currentTool returns the tool that the user has chosen for clicks
 * @param {(gesture: Gesture) => void} send
 */
export function listenForGestures(figure, currentTool, send) {
  const { node, plot } = figure;
  let pending = 0;

  /**
   * Return the nearest mark that accepts this kind of gesture, or null.
   * @param {{clientX: number, clientY: number}} event
   * @param {"drag" | "click"} kind
   */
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
    const isSecondFinger = down.pointerType === "touch" && !down.isPrimary;
    if (down.button || isSecondFinger || /** @type {Element} */ (down.target).closest(".modebar"))
      return;
    const isSecondClick = pending !== 0;
    clearTimeout(pending);
    pending = 0;
    const grabbed = markAt(down, "drag");
    // This cancels the mouse events that would follow, so Plotly does not begin a zoom.
    if (grabbed) down.preventDefault();
    const finished = new AbortController();
    const options = { signal: finished.signal, capture: true };
    let moved = false;
    /** This is the last gesture that was sent during the drag. @type {Gesture | null} */
    let dragged = null;

    addEventListener(
      "pointermove",
      (event) => {
        if (figure.pinching) return finished.abort();
        moved ||=
          Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > CLICK_TOLERANCE;
        const place = axesOf(plot)?.locate(event);
        if (!grabbed || !moved || !place) return;
        figure.held = { ...grabbed, x: place.x, y: place.y };
        figure.drawDraggedPoint();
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
        if (moved || isSecondClick) return;
        if (figure.zoom) pending = setTimeout(() => ((pending = 0), click(event)), DOUBLE_CLICK_MS);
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
