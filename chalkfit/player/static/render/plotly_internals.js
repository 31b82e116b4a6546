// All code that depends on Plotly's internals is here. It uses Plotly's axes and its SVG.
//
// Redrawing through Plotly gives about 7 frames a second. Rewriting the geometry of what it has
// already drawn gives 60. A browser test checks that both give the same picture.

import { bitmap } from "./bitmap.js";
import { setText } from "./dom.js";

/** A point this many pixels away is not drawn, because browsers draw such coordinates badly. */
const FAR_PIXELS = 1e9;
/** A line leaves out a point that is nearer than this many pixels to the one before. */
const SMALLEST_STEP = 0.3;
/** A trace that stands still is shown as a bitmap if it has at least this many markers. */
const BITMAP_MARKERS = 100;
/** `style.literal` in Python escapes these characters. @type {Record<string, string>} */
const ENTITIES = { amp: "&", lt: "<", gt: ">", "#36": "$", "#37": "%" };

/**
 * Return the conversions between data and pixels, or null if the figure has no x and y axes.
 * @param {HTMLElement} plot
 */
export function axesOf(plot) {
  const { xaxis, yaxis } = /** @type {any} */ (plot)._fullLayout ?? {};
  if (!xaxis?._length || !yaxis?._length) return null;
  const corner = () => {
    const box = plot.getBoundingClientRect();
    return [box.left + xaxis._offset, box.top + yaxis._offset];
  };
  return {
    /** @type {(value: number) => number} */
    x: (value) => xaxis.c2p(value),
    /** @type {(value: number) => number} */
    y: (value) => yaxis.c2p(value),
    /**
     * Return a pointer's place in pixels of the plotting area, and the nearest data coordinates
     * inside it.
     * @param {{clientX: number, clientY: number}} event
     */
    locate({ clientX, clientY }) {
      const [left, top] = corner();
      const [px, py] = [clientX - left, clientY - top];
      const cx = Math.min(Math.max(px, 0), xaxis._length);
      const cy = Math.min(Math.max(py, 0), yaxis._length);
      const [inside, shares] = [
        cx === px && cy === py,
        [px / xaxis._length, 1 - py / yaxis._length],
      ];
      return { px, py, inside, shares, x: xaxis.p2c(cx), y: yaxis.p2c(cy) };
    },
  };
}

/**
 * @param {HTMLElement} plot
 * @param {Json} trace
 */
export function groupOf(plot, trace) {
  return plot.querySelector(`.scatterlayer .trace${trace.uid}`);
}

/**
 * Change the positions, labels, color or opacity of a trace in the SVG.
 * Return false if Plotly drew nothing that can be changed in this way.
 * @param {HTMLElement} plot
 * @param {Json} trace
 * @param {Json} before
 */
export function patch(plot, trace, before) {
  const moved = !isSame(trace.x, before.x) || !isSame(trace.y, before.y);
  const relabeled = !isSame(trace.text, before.text);
  const [color, opacity] = [trace.marker?.color, trace.opacity ?? 1];
  const recolored = typeof color === "string" && color !== before.marker.color;
  if (!moved && !relabeled && !recolored && opacity === (before.opacity ?? 1)) return true;
  const axes = axesOf(plot);
  if (!axes || trace.type !== "scatter") return false;
  const group = /** @type {SVGElement | null} */ (groupOf(plot, trace));
  /** @type {(string | null)[]} */
  const points = [];
  const step = trace.mode === "lines" ? SMALLEST_STEP : 0;
  let [lastX, lastY] = [NaN, NaN];
  for (let i = 0; i < trace.x.length; i++) {
    const x = axes.x(trace.x[i] ?? NaN);
    const y = axes.y(trace.y[i] ?? NaN);
    if (Math.abs(x - lastX) + Math.abs(y - lastY) < step && i < trace.x.length - 1) continue;
    points.push(Math.abs(x) < FAR_PIXELS && Math.abs(y) < FAR_PIXELS ? `${x},${y}` : null);
    lastX = x;
    lastY = y;
  }
  if (!group) return !points.some(Boolean);
  group.style.opacity = `${opacity}`;
  if (recolored) {
    if (group.querySelector("image")) unpatch(group);
    for (const { style } of group.querySelectorAll("path")) {
      Object.assign(style, { fill: color, fillOpacity: 1 });
    }
  }
  if (!moved && !relabeled) return true;
  if (trace.mode === "text") return moveLabels(group, points, trace);
  return (trace.mode === "markers" ? moveMarkers : moveLine)(group, points, trace);
}

/**
 * @param {ArrayLike<unknown> | undefined} a
 * @param {ArrayLike<unknown> | undefined} b
 */
function isSame(a, b) {
  if (a === b || !a || !b || a.length !== b.length) return a === b;
  for (let i = 0; i < a.length; i++) if (!Object.is(a[i], b[i])) return false;
  return true;
}

/**
 * Move a line. Plotly draws a path for each piece between gaps, but here the first path gets all.
 * @param {Element} group
 * @param {(string | null)[]} points
 * @param {Json} trace
 */
function moveLine(group, points, trace) {
  const d = points.map((p, i) => (p ? (points[i - 1] ? "L" : "M") + p : "")).join("");
  const lines = group.querySelectorAll("path.js-line:not([data-spare])");
  const fill = group.querySelector("path.js-fill");
  lines.forEach((line, i) => (i ? line.toggleAttribute("data-spare") : line.setAttribute("d", d)));
  fill?.setAttribute("d", d && closePath(d));
  return !d.includes("L") || (lines.length > 0 && (!trace.fill || fill !== null));
}

/** @param {string} d */
function closePath(d) {
  return d.replaceAll("M", "ZM").slice(1) + "Z";
}

/**
 * Move markers by their transform. Missing ones are cloned, and spare ones are hidden.
 * @param {Element} group
 * @param {(string | null)[]} points
 * @param {Json} trace
 */
function moveMarkers(group, points, trace) {
  if (group.querySelector("image")) unpatch(group);
  const places = points.filter(Boolean).map((point) => `translate(${point})`);
  const alike = !Object.values(trace.marker).some(Array.isArray);
  const markers = [...group.querySelectorAll("path.point")];
  if (!markers.length) return !places.length;
  while (markers.length < places.length) markers.push(appendClone(markers[0]));
  /** This counts the markers that each place still needs. @type {Map<string | null, number>} */
  const needed = new Map();
  for (const place of places) needed.set(place, (needed.get(place) ?? 0) + 1);
  const fills = (/** @type {string | null} */ place) => {
    const count = needed.get(place) ?? 0;
    if (count) needed.set(place, count - 1);
    return count > 0;
  };
  // If all markers look alike, one that is already at a wanted place can stay there.
  const free = markers.filter((marker) => {
    const stays = alike && fills(marker.getAttribute("transform"));
    if (stays) marker.removeAttribute("data-spare");
    return !stays;
  });
  const rest = places.filter(fills);
  free.forEach((marker, i) => {
    if (i < rest.length) marker.setAttribute("transform", rest[i]);
    marker.toggleAttribute("data-spare", i >= rest.length);
  });
  return true;
}

/**
 * Move labels and change their text. Missing ones are cloned, and spare ones are hidden.
 * @param {Element} group
 * @param {(string | null)[]} points
 * @param {Json} trace
 */
function moveLabels(group, points, trace) {
  const nodes = [...group.querySelectorAll(".textpoint")];
  const wanted = points.flatMap((point, i) => (point ? [[point, `${trace.text[i]}`]] : []));
  if (!nodes.length) return !wanted.length;
  while (nodes.length < wanted.length) nodes.push(appendClone(nodes[0]));
  nodes.forEach((node, i) => node.toggleAttribute("data-spare", i >= wanted.length));
  return wanted.every(([point, label], i) => {
    const [text, [x, y]] = [nodes[i].querySelector("text"), point.split(",")];
    const [, bold, words] = label.match(/^(<b>)?([^<]*)(?:<\/b>)?$/) ?? [];
    if (!text || words === undefined) return false;
    if (text.getAttribute("x") !== x) text.setAttribute("x", x);
    if (text.getAttribute("y") !== y) text.setAttribute("y", y);
    if (bold && !text.firstElementChild) return false;
    const target = bold ? /** @type {Element} */ (text.firstElementChild) : text;
    setText(
      target,
      words.replace(/&(amp|lt|gt|#36|#37);/g, (_, name) => ENTITIES[name]),
    );
    return true;
  });
}

/** @param {Element} node */
function appendClone(node) {
  const clone = /** @type {Element} */ (node.cloneNode(true));
  clone.setAttribute("data-clone", "");
  node.parentNode?.append(clone);
  return clone;
}

/**
 * Change a figure's title in the SVG, and return whether that was possible.
 * @param {HTMLElement} plot
 * @param {string} title in bold, and without other markup
 */
export function retitle(plot, title) {
  const [node, words] = [plot.querySelector(".gtitle tspan"), title.match(/^<b>([^<&]*)<\/b>$/)];
  if (node && words) setText(node, words[1]);
  return Boolean(node && words);
}

/**
 * While other things move, show many still markers as one bitmap. Otherwise the browser
 * paints each of them again in every frame.
 * @param {HTMLElement} plot
 * @param {Json} trace
 */
export function showAsBitmap(plot, trace) {
  const points = groupOf(plot, trace)?.querySelector(".points");
  if (!points || points.children.length < BITMAP_MARKERS) return;
  const { xaxis, yaxis } = /** @type {any} */ (plot)._fullLayout;
  // The bitmap stays sharp if it is placed on whole pixels of the screen.
  const [left, top] = [xaxis._offset % 1, yaxis._offset % 1];
  const [width, height] = [Math.ceil(xaxis._length) + 1, Math.ceil(yaxis._length) + 1];
  const markers = /** @type {SVGElement[]} */ ([...points.querySelectorAll(":not([data-spare])")]);
  const href = bitmap(markers, { left, top, width, height });
  const image = document.createElementNS(points.namespaceURI, "image");
  const attributes = { href, x: -left, y: -top, width, height, "data-clone": "", opacity: 0 };
  for (const [name, value] of Object.entries(attributes)) image.setAttribute(name, `${value}`);
  image.addEventListener("load", () => {
    image.removeAttribute("opacity");
    if (image.isConnected) points.toggleAttribute("data-spare", true);
  });
  points.after(image);
}

/**
 * Remove the cloned nodes and show the hidden ones, so that Plotly finds the nodes that it made.
 * @param {Element} plot
 */
export function unpatch(plot) {
  plot.querySelectorAll("[data-clone]").forEach((node) => node.remove());
  plot.querySelectorAll("[data-spare]").forEach((node) => node.removeAttribute("data-spare"));
}
