// One Plotly figure. Plotly draws it while it stands still. While it moves, it is patched: the SVG
// that Plotly drew is changed directly, which is much faster.

import { element } from "./dom.js";
import { enlarge } from "./enlarge.js";
import { axesKey } from "./ghosts.js";
import { showAsBitmap, patch, retitle, unpatch } from "./plotly_internals.js";
import { fitTitles } from "./titles.js";
import { Track } from "./tracks.js";

const CONFIG = {
  displaylogo: false,
  showSendToCloud: false,
  showTips: false,
  doubleClick: false,
};

/** After this many patches in a row, the figure counts as moving. */
const PATCHES_IN_MOTION = 3;

/** These attributes of a trace can be patched, or are seen only while the figure stands still. */
const PATCHABLE = ["x", "y", "text", "opacity", "hovertext", "customdata"];

/** @type {boolean | undefined} */
let hasWebGL;

/** Whether this panel is in three dimensions, and this browser can draw that. */
export function drawsSurface(/** @type {Panel} */ { without_webgl }) {
  if (!without_webgl) return false;
  return (hasWebGL ??= Boolean(document.createElement("canvas").getContext("webgl")));
}

export const isPhone = () => innerWidth <= 700;

export class Figure {
  /**
   * @param {any} Plotly
   * @param {() => void} onZoom
   */
  constructor(Plotly, onZoom) {
    this.Plotly = Plotly;
    this.onZoom = onZoom;
    /**
     * If the user has zoomed, these are the ends of the x axis and of the y axis.
     * @type {number[] | null}
     */
    this.zoom = null;
    const saves = ["png", "svg"].map((format) => ({
      name: format.toUpperCase(),
      icon: format === "png" ? Plotly.Icons.camera : Plotly.Icons.disk,
      click: () => this.save(format),
    }));
    this.config = { ...CONFIG, modeBarButtons: [saves] };
    this.plot = element("div", { class: "cf-plot" });
    this.node = element("div", { class: "cf-panel", role: "figure" }, this.plot);
    /** @type {Panel} */
    this.panel;
    /** @type {Track[]} */
    this.tracks = [];
    /** These are the traces as they are on the screen. @type {Json[]} */
    this.drawn = [];
    /** `frame` is the frame that Plotly last drew, and `patches` counts the patches since then. */
    this.frame = -1;
    this.patches = 0;
    /** This is true if the last draft left this panel out. */
    this.isSkipped = false;
    /**
     * `signature` is what Plotly last drew, without what can be patched. `view` is the axes'
     * ranges.
     */
    this.signature = this.view = "";
    this.revision = this.zoomResets = 0;
    /** Plotly may go on adjusting margins after `react` has returned. */
    this.drawing = Promise.resolve();
    /**
     * A point that is being dragged stays under the pointer, whatever Python last sent.
     * @type {{tool: string, mark: number, x: number, y: number} | null}
     */
    this.held = null;
    this.scale = 1;
    /**
     * These are the lines of a pinned run. The key says what their axes measure.
     * @type {Map<string, Json[]>}
     */
    this.ghosts = new Map();
    /** These traces show guesses, above everything else. @type {Json[]} */
    this.guesses = [];
    this.title = "";
    this.pinching = false;
  }

  /**
   * @param {Panel} panel
   * @param {boolean} live whether gestures work
   * @param {boolean} isDragging whether a drag is in progress, during which the axes must not move
   * @param {boolean} [isPartial] whether a more complete draft follows soon
   */
  load(panel, live, isDragging, isPartial) {
    // A panel is out of date if a draft leaves it out, or if its axes measure something else.
    const fits = () =>
      axesKey({ ...panel, measures: "" }) === axesKey({ ...this.panel, measures: "" });
    this.isSkipped = !panel.traces.length || Boolean(isDragging && this.panel && !fits());
    if (!this.isSkipped || !isPartial) this.node.classList.toggle("cf-stale", this.isSkipped);
    if (this.isSkipped) return;
    // New axes need a slow redraw, so even a panel that rescales waits for a complete draft.
    if (isDragging && this.panel && (!panel.rescales || isPartial)) {
      const { xaxis, yaxis } = this.panel.layout;
      Object.assign(panel.layout, { xaxis, yaxis });
    }
    if (panel.without_webgl && !drawsSurface(panel)) panel = panel.without_webgl;
    if (panel.on_a_phone && isPhone()) panel = panel.on_a_phone;
    if (live && panel.invitation) panel.layout.title.text = `<b>${panel.invitation}</b>`;
    this.panel = panel;
    this.node.style.setProperty(
      "--height",
      panel.layout.meta?.height ? `${panel.layout.meta.height}px` : "",
    );
    this.tracks = panel.tracks.map((packed) => new Track(packed));
    this.node.setAttribute("aria-label", panel.summary);
    this.node.classList.toggle("cf-clickable", live && Boolean(panel.click));
    // The user's zoom is kept for as long as the ranges of the axes stay the same.
    const view = JSON.stringify([panel.layout.xaxis?.range, panel.layout.yaxis?.range]);
    if (view !== this.view) this.zoom = null;
    this.view = view;
    this.frame = -1;
  }

  /**
   * Show a moment of the timeline, as fast as possible.
   * @param {number} time
   * @param {boolean} isSlowFrame whether the frame stays long enough for Plotly to draw it
   */
  paint(time, isSlowFrame) {
    const frame = Math.floor(time);
    const restaged = (/** @type {Track} */ { staged, packed }) =>
      staged && packed.index[frame] !== packed.index[this.frame];
    if (this.frame < 0 || (isSlowFrame && this.tracks.some(restaged))) this.redraw(frame);
    if (!this.tracks.length || (time === this.frame && !this.patches)) return;

    const traces = [...this.drawn];
    for (const track of this.tracks) {
      const value = track.staged ? track.value(frame) : track.coordinates(time);
      traces[track.trace] = {
        ...traces[track.trace],
        ...changedAttributes(traces[track.trace], track.path, value),
      };
    }
    const before = this.drawn;
    if (!this.patchTraces(traces) && frame !== this.frame) return this.redraw(frame);
    if (++this.patches === PATCHES_IN_MOTION) {
      traces.forEach((trace, i) => trace === before[i] && showAsBitmap(this.plot, trace));
    }
  }

  /**
   * Patch the SVG so that it shows these traces. Return whether all of them could be patched.
   * @param {Json[]} traces
   */
  patchTraces(traces) {
    const failed = traces.filter((trace, i) => !patch(this.plot, trace, this.drawn[i]));
    this.drawn = traces.map((trace, i) => (failed.includes(trace) ? this.drawn[i] : trace));
    return !failed.length;
  }

  /**
   * Show a panel that was just loaded. Patch the old one if possible, and otherwise redraw.
   * @param {number} frame
   */
  showLoaded(frame) {
    if (this.isSkipped) return;
    const { traces, signature } = this.tracesAt(frame, false);
    const { text } = this.panel.layout.title;
    const titled = () => text === this.title || (!isPhone() && retitle(this.plot, text));
    if (signature !== this.signature || !titled() || !this.patchTraces(traces))
      return this.redraw(frame);
    [this.frame, this.patches, this.title] = [frame, 1, text];
    this.drawDraggedPoint();
  }

  /**
   * Return the traces of one frame, and their signature. They share their arrays with the panel.
   * @param {number} frame
   * @param {boolean} forPlotly whether coordinates must be plain arrays
   */
  tracesAt(frame, forPlotly) {
    const ghost = this.ghosts.get(axesKey(this.panel)) ?? [];
    /** @type {Json[]} */
    const traces = [...this.panel.traces, ...ghost, ...this.guesses].map((trace, i) => ({
      ...trace,
      uid: `t${i}`,
    }));
    for (const track of this.tracks) {
      const trace = traces[track.trace];
      const plain = forPlotly || track.staged || trace.type !== "scatter";
      const value = plain ? track.value(frame) : track.coordinates(frame);
      Object.assign(trace, changedAttributes(trace, track.path, value));
    }
    // A hidden trace is drawn transparent, so that a patch can show it again.
    for (const trace of traces.filter(({ visible }) => visible !== undefined)) {
      Object.assign(trace, changedAttributes(trace, ["visible"], trace.visible));
      delete trace.visible;
    }
    const signature = JSON.stringify([
      { ...this.panel.layout, title: 0 },
      [this.zoom, this.scale],
      traces.map(withoutPatchable),
    ]);
    return { traces, signature };
  }

  /**
   * Have Plotly draw a frame, so that hover, zoom and image export match it.
   * @param {number} frame
   */
  redraw(frame) {
    const { traces: shared, signature } = this.tracesAt(frame, true);
    const [traces, layout] = [structuredClone(shared), structuredClone(this.panel.layout)];
    if (this.scale !== 1) [layout, ...traces].forEach((part) => enlarge(part, this.scale));
    [layout.xaxis, layout.yaxis].forEach((axis, i) => {
      const range = this.zoom?.slice(2 * i, 2 * i + 2);
      if (range && axis && !axis.fixedrange && range[0] !== range[1]) axis.range = range;
    });
    if (matchMedia("(pointer: coarse)").matches) layout.dragmode = false;
    Object.assign(layout, {
      // On a phone, a table that cannot be narrowed keeps a readable width and scrolls.
      width: Math.max(this.node.clientWidth, (isPhone() && layout.meta?.least) || 0),
      height: this.node.clientHeight,
      uirevision: `${this.view}${this.zoom}${this.zoomResets}`,
      datarevision: ++this.revision,
    });
    fitTitles(layout, traces);
    for (const trace of traces) trace.showlegend &&= trace.opacity !== 0;
    unpatch(this.plot);
    this.drawing = this.Plotly.react(this.plot, traces, layout, this.config);
    [this.drawn, this.frame, this.patches, this.signature] = [traces, frame, 0, signature];
    this.title = this.panel.layout.title.text;
    this.drawDraggedPoint();
    if (this.revision === 1) this.watchZoom();
  }

  /** Follow Plotly's zoom: dragging a box zooms in, and a double click zooms out again. */
  watchZoom() {
    const plot = /** @type {any} */ (this.plot);
    plot.on("plotly_relayout", (/** @type {Json} */ changes) => {
      if (!Object.keys(changes).some((key) => /^[xy]axis\.range/.test(key))) return;
      this.zoom = [plot.layout.xaxis.range, plot.layout.yaxis.range].flatMap(roundRange);
      this.onZoom();
    });
    plot.on("plotly_doubleclick", () => {
      if (!this.zoom || this.pinching) return;
      this.zoomTo(null);
      this.onZoom();
    });
  }

  /** @param {number[][] | null} ranges of both axes, or null for the whole picture */
  zoomTo(ranges) {
    this.zoom = ranges && ranges.flatMap(roundRange);
    this.zoomResets += ranges ? 0 : 1;
    this.redraw(this.frame);
  }

  /** @param {number} frame */
  redrawIfPatched(frame) {
    if (this.frame < 0 || this.patches || (this.tracks.length && this.frame !== frame)) {
      this.redraw(frame);
    }
  }

  drawDraggedPoint() {
    if (!this.held) return;
    const { tool, mark, x, y } = this.held;
    const traces = this.drawn.map((trace) => {
      const i = trace.meta?.drag === tool ? trace.customdata.indexOf(mark) : -1;
      if (i < 0) return trace;
      const moved = { ...trace, x: Array.from(trace.x), y: Array.from(trace.y) };
      if (trace.meta.lock !== "x") moved.x[i] = x;
      if (trace.meta.lock !== "y") moved.y[i] = y;
      return moved;
    });
    this.patchTraces(traces);
  }

  /** @param {string} format */
  save(format) {
    const size = { width: this.node.clientWidth, height: this.node.clientHeight };
    const scale = format === "png" ? 2 : 1;
    this.Plotly.downloadImage(this.plot, { ...size, format, scale, filename: "chalkfit" });
  }

  destroy() {
    this.drawing.then(() => this.Plotly.purge(this.plot));
    this.node.remove();
  }
}

/**
 * Round a range to a fraction of a pixel, which keeps links short.
 * @param {number[]} range
 */
function roundRange([low, high]) {
  const digits = Math.log10(Math.max(Math.abs(low), Math.abs(high)) / Math.abs(high - low));
  return [low, high].map((end) => Number(end.toPrecision(Math.min(Math.ceil(digits) + 5, 17))));
}

/**
 * Return the attributes of a trace that change when the one at this path gets a new value.
 * @param {Json} trace
 * @param {string[]} path
 * @param {unknown} value
 * @returns {Json}
 */
function changedAttributes(trace, [key, ...deeper], value) {
  if (key === "visible") return { opacity: value ? 1 : 0 };
  return {
    [key]: deeper.length
      ? { ...trace[key], ...changedAttributes(trace[key], deeper, value) }
      : value,
  };
}

/**
 * Return a trace without the attributes that can be patched.
 * @param {Json} trace
 */
function withoutPatchable(trace) {
  if (trace.type !== "scatter") return trace;
  const color = typeof trace.marker?.color === "string" && !trace.marker.symbol.includes("open");
  const marker = color ? { ...trace.marker, color: 0 } : trace.marker;
  return Object.entries({ ...trace, marker }).filter(([key]) => !PATCHABLE.includes(key));
}
