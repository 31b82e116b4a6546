// Everything that leans on Plotly's internals: its axes, and the SVG that it draws.
//
// Redrawing through Plotly gives about 7 frames a second. Rewriting the geometry of what it has
// already drawn gives 60. A browser test checks that both give the same picture.

import { bitmap } from "./bitmap.js";
import { setText } from "./dom.js";

/** A point this many pixels away has left the picture for good, and would upset the browser. */
const FAR = 1e9;
/** From this many markers on, a still trace is worth turning into a bitmap. */
const CROWD = 100;

/**
 * Conversions between data and the screen, or null for a figure without flat axes.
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
     * A pointer's place, in pixels of the plotting area and, kept inside it, in data.
     * @param {{clientX: number, clientY: number}} event
     */
    locate({ clientX, clientY }) {
      const [left, top] = corner();
      const [px, py] = [clientX - left, clientY - top];
      const cx = Math.min(Math.max(px, 0), xaxis._length);
      const cy = Math.min(Math.max(py, 0), yaxis._length);
      return { px, py, inside: cx === px && cy === py, x: xaxis.p2c(cx), y: yaxis.p2c(cy) };
    },
  };
}

/**
 * @param {HTMLElement} plot
 * @param {Json} trace
 */
function groupOf(plot, trace) {
  return plot.querySelector(`.scatterlayer .trace${trace.uid}`);
}

/**
 * Move a drawn trace to new coordinates. False if Plotly drew nothing that could be moved.
 * @param {HTMLElement} plot
 * @param {Json} trace
 * @param {ArrayLike<number>} xs
 * @param {ArrayLike<number>} ys
 */
export function patch(plot, trace, xs, ys) {
  const axes = axesOf(plot);
  if (!axes || trace.type !== "scatter" || trace.mode === "text") return false;
  const group = groupOf(plot, trace);
  /** @type {(string | null)[]} */
  const points = [];
  for (let i = 0; i < xs.length; i++) {
    const [x, y] = [axes.x(xs[i] ?? NaN), axes.y(ys[i] ?? NaN)];
    points.push(Math.abs(x) < FAR && Math.abs(y) < FAR ? `${x},${y}` : null);
  }
  if (!group) return !points.some(Boolean);
  return (trace.mode === "markers" ? moveMarkers : moveLine)(group, points, trace);
}

/**
 * Plotly draws a path for each piece between gaps. Here the first holds them all.
 * @param {Element} group
 * @param {(string | null)[]} points
 * @param {Json} trace
 */
function moveLine(group, points, trace) {
  const d = points.map((p, i) => (p ? (points[i - 1] ? "L" : "M") + p : "")).join("");
  const lines = group.querySelectorAll("path.js-line:not([data-spare])");
  const fill = group.querySelector("path.js-fill");
  lines.forEach((line, i) => (i ? line.toggleAttribute("data-spare") : line.setAttribute("d", d)));
  fill?.setAttribute("d", d && closed(d));
  return !d.includes("L") || (lines.length > 0 && (!trace.fill || fill !== null));
}

/** @param {string} d */
function closed(d) {
  return d.replaceAll("M", "ZM").slice(1) + "Z";
}

/**
 * Markers move by their transform. More are cloned, and spare ones hidden.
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
  while (markers.length < places.length) {
    const clone = /** @type {Element} */ (markers[0].cloneNode());
    clone.setAttribute("data-clone", "");
    markers[0].parentNode?.append(clone);
    markers.push(clone);
  }
  /** How many markers each place still needs. @type {Map<string | null, number>} */
  const needed = new Map();
  for (const place of places) needed.set(place, (needed.get(place) ?? 0) + 1);
  const fills = (/** @type {string | null} */ place) => {
    const count = needed.get(place) ?? 0;
    if (count) needed.set(place, count - 1);
    return count > 0;
  };
  // Where all look alike, one that stands on a wanted place can stay there, untouched.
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
 * Rewrite a trace's labels. False if Plotly did not draw each of them as plain text.
 * @param {HTMLElement} plot
 * @param {Json} trace
 * @param {string[]} labels
 */
export function relabel(plot, trace, labels) {
  const nodes = groupOf(plot, trace)?.querySelectorAll(".textpoint text");
  if (nodes?.length !== labels.length) return false;
  nodes.forEach((node, i) => setText(node, labels[i]));
  return true;
}

/**
 * While other things move, show a crowd of still markers as one bitmap. Otherwise the browser
 * paints each of them again in every frame.
 * @param {HTMLElement} plot
 * @param {Json} trace
 */
export function freeze(plot, trace) {
  const points = groupOf(plot, trace)?.querySelector(".points");
  if (!points || points.children.length < CROWD) return;
  const { xaxis, yaxis } = /** @type {any} */ (plot)._fullLayout;
  // On whole pixels of the screen, the bitmap stays sharp.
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
 * Hand the SVG back to Plotly with the nodes that it made.
 * @param {Element} plot
 */
export function unpatch(plot) {
  plot.querySelectorAll("[data-clone]").forEach((node) => node.remove());
  plot.querySelectorAll("[data-spare]").forEach((node) => node.removeAttribute("data-spare"));
}
