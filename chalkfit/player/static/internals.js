// Everything that leans on Plotly's internals: its axes, and the SVG that it draws.
//
// Redrawing through Plotly gives about 7 frames a second. Rewriting the geometry of what it has
// already drawn gives 60. A browser test checks that both give the same picture.

/** A point this many pixels away has left the picture for good, and would upset the browser. */
const FAR = 1e9;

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
 * Move a drawn trace to new coordinates. False if Plotly drew nothing that could be moved.
 * @param {HTMLElement} plot
 * @param {Json} trace
 * @param {ArrayLike<number>} xs
 * @param {ArrayLike<number>} ys
 */
export function patch(plot, trace, xs, ys) {
  const axes = axesOf(plot);
  if (!axes || trace.type !== "scatter" || trace.mode === "text") return false;
  const group = plot.querySelector(`.scatterlayer .trace${trace.uid}`);
  /** @type {(string | null)[]} */
  const points = [];
  for (let i = 0; i < xs.length; i++) {
    const [x, y] = [axes.x(xs[i] ?? NaN), axes.y(ys[i] ?? NaN)];
    points.push(Math.abs(x) < FAR && Math.abs(y) < FAR ? `${x},${y}` : null);
  }
  if (!group) return !points.some(Boolean);
  return trace.mode === "markers" ? moveMarkers(group, points) : moveLine(group, points, trace);
}

/**
 * Plotly draws a path for each piece between gaps. Here the first holds them all.
 * @param {Element} group
 * @param {(string | null)[]} points
 * @param {Json} trace
 */
function moveLine(group, points, trace) {
  const d = points.map((p, i) => (p ? (points[i - 1] ? "L" : "M") + p : "")).join("");
  const lines = group.querySelectorAll("path.js-line");
  const fill = group.querySelector("path.js-fill");
  lines.forEach((line, i) => line.setAttribute("d", i ? "" : d));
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
 */
function moveMarkers(group, points) {
  const places = points.filter(Boolean);
  const markers = [...group.querySelectorAll("path.point")];
  if (!markers.length) return !places.length;
  while (markers.length < places.length) {
    const clone = /** @type {Element} */ (markers[0].cloneNode());
    clone.setAttribute("data-clone", "");
    markers[0].parentNode?.append(clone);
    markers.push(clone);
  }
  markers.forEach((marker, i) => {
    if (i < places.length) marker.setAttribute("transform", `translate(${places[i]})`);
    marker.toggleAttribute("data-spare", i >= places.length);
  });
  return true;
}

/**
 * Hand the SVG back to Plotly with the nodes that it made.
 * @param {HTMLElement} plot
 */
export function unpatch(plot) {
  plot.querySelectorAll("[data-clone]").forEach((node) => node.remove());
  plot.querySelectorAll("[data-spare]").forEach((node) => node.removeAttribute("data-spare"));
}
