// One Plotly figure: drawn by Plotly at rest, and patched while it moves.

import { element } from "./dom.js";
import { enlarge } from "./enlarge.js";
import { measureOf } from "./ghosts.js";
import { freeze, patch, retitle, unpatch } from "./plotly_internals.js";
import { fitTitles } from "./titles.js";
import { zoomByPinch } from "../controls/pinch.js";
import { Track } from "./tracks.js";

const CONFIG = {
  displaylogo: false,
  showSendToCloud: false,
  showTips: false,
  doubleClick: false,
};

/** So many patches in a row are a motion, and not a single step. */
const IN_MOTION = 3;
/** A panel that has missed so many drafts is dimmed. */
const STALE = 4;

/** What can be patched, or is seen only at rest. */
const FLEETING = ["x", "y", "text", "opacity", "hovertext", "customdata"];

/** @type {boolean | undefined} */
let hasWebGL;

export const isPhone = () => innerWidth <= 700;

export class Figure {
  /**
   * @param {any} Plotly
   * @param {() => void} onZoom
   */
  constructor(Plotly, onZoom) {
    this.Plotly = Plotly;
    this.onZoom = onZoom;
    /** The ends of the x axis and of the y axis, if the user chose them. @type {number[] | null} */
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
    /** The traces as they are on screen. @type {Json[]} */
    this.drawn = [];
    /** The frame that Plotly last drew, and how often it has been patched since. */
    this.frame = -1;
    this.patches = 0;
    /** How many drafts in a row have left it out. */
    this.skips = 0;
    /** All that Plotly last drew, but for what can be patched. */
    this.look = this.view = "";
    this.revision = this.unzooms = 0;
    /** Plotly may go on adjusting margins after `react` has returned. */
    this.drawing = Promise.resolve();
    /** A point under the pointer, which stays there whatever Python last sent.
     * @type {{tool: string, mark: number, x: number, y: number} | null} */
    this.held = null;
    this.scale = 1;
    /** A pinned run's lines, by what their axes measure. @type {Map<string, Json[]>} */
    this.ghosts = new Map();
    this.title = "";
    this.pinching = false;
    zoomByPinch(this);
  }

  /**
   * @param {Panel} panel
   * @param {boolean} live whether gestures work
   * @param {boolean} frozen whether a finger is down, under which the axes must not move
   */
  load(panel, live, frozen) {
    // A panel that a draft leaves out, or that no longer fits the frozen axes, is out of date.
    const fits = () =>
      measureOf({ ...panel, measures: "" }) === measureOf({ ...this.panel, measures: "" });
    const skipped = !panel.traces.length || (frozen && this.panel && !fits());
    this.skips = skipped ? this.skips + 1 : 0;
    this.node.classList.toggle("cf-stale", this.skips >= STALE);
    if (skipped) return;
    if (frozen && this.panel && !panel.rescales) {
      const { xaxis, yaxis } = this.panel.layout;
      Object.assign(panel.layout, { xaxis, yaxis });
    }
    if (panel.without_webgl) {
      hasWebGL ??= Boolean(document.createElement("canvas").getContext("webgl"));
      if (!hasWebGL) panel = panel.without_webgl;
    }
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
    // The user's zoom lasts for as long as the axes reach as far.
    const view = JSON.stringify([panel.layout.xaxis?.range, panel.layout.yaxis?.range]);
    if (view !== this.view) this.zoom = null;
    this.view = view;
    this.frame = -1;
  }

  /**
   * Show a moment of the timeline, as fast as possible.
   * @param {number} time
   * @param {boolean} leisurely whether the frame will stand long enough for Plotly to draw it
   */
  paint(time, leisurely) {
    const frame = Math.floor(time);
    const restaged = (/** @type {Track} */ { staged, packed }) =>
      staged && packed.index[frame] !== packed.index[this.frame];
    if (this.frame < 0 || (leisurely && this.tracks.some(restaged))) this.commit(frame);
    if (!this.tracks.length || (time === this.frame && !this.patches)) return;

    const traces = [...this.drawn];
    for (const track of this.tracks) {
      const value = track.staged ? track.value(frame) : track.coordinates(time);
      traces[track.trace] = {
        ...traces[track.trace],
        ...changed(traces[track.trace], track.path, value),
      };
    }
    const before = this.drawn;
    if (!this.show(traces) && frame !== this.frame) return this.commit(frame);
    if (++this.patches === IN_MOTION) {
      traces.forEach((trace, i) => trace === before[i] && freeze(this.plot, trace));
    }
  }

  /**
   * Patch the screen into these traces, as far as that is possible.
   * @param {Json[]} traces
   */
  show(traces) {
    const failed = traces.filter((trace, i) => !patch(this.plot, trace, this.drawn[i]));
    this.drawn = traces.map((trace, i) => (failed.includes(trace) ? this.drawn[i] : trace));
    return !failed.length;
  }

  /**
   * Show a new panel. If it differs from the last only in what can be patched, that will do for now.
   * @param {number} frame
   */
  open(frame) {
    if (this.skips) return;
    const { traces, look } = this.at(frame, false);
    const { text } = this.panel.layout.title;
    const titled = () => text === this.title || (!isPhone() && retitle(this.plot, text));
    if (look !== this.look || !titled() || !this.show(traces)) return this.commit(frame);
    [this.frame, this.patches, this.title] = [frame, 1, text];
    this.drawHeld();
  }

  /**
   * One frame. It shares its parts with the panel.
   * @param {number} frame
   * @param {boolean} forPlotly whether coordinates must be plain arrays
   */
  at(frame, forPlotly) {
    const ghost = this.ghosts.get(measureOf(this.panel)) ?? [];
    /** @type {Json[]} */
    const traces = [...this.panel.traces, ...ghost].map((trace, i) => ({ ...trace, uid: `t${i}` }));
    for (const track of this.tracks) {
      const trace = traces[track.trace];
      const plain = forPlotly || track.staged || trace.type !== "scatter";
      const value = plain ? track.value(frame) : track.coordinates(frame);
      Object.assign(trace, changed(trace, track.path, value));
    }
    // What a stage hides is still drawn, unseen, so that a patch can bring it back.
    for (const trace of traces.filter(({ visible }) => visible !== undefined)) {
      Object.assign(trace, changed(trace, ["visible"], trace.visible));
      delete trace.visible;
    }
    const look = JSON.stringify([
      { ...this.panel.layout, title: 0 },
      [this.zoom, this.scale],
      traces.map(lookOf),
    ]);
    return { traces, look };
  }

  /**
   * Have Plotly draw a frame, so that hover, zoom and image export are true to it.
   * @param {number} frame
   */
  commit(frame) {
    const { traces: shared, look } = this.at(frame, true);
    const [traces, layout] = [structuredClone(shared), structuredClone(this.panel.layout)];
    if (this.scale !== 1) [layout, ...traces].forEach((part) => enlarge(part, this.scale));
    [layout.xaxis, layout.yaxis].forEach((axis, i) => {
      const range = this.zoom?.slice(2 * i, 2 * i + 2);
      if (range && axis && !axis.fixedrange && range[0] !== range[1]) axis.range = range;
    });
    if (matchMedia("(pointer: coarse)").matches) layout.dragmode = false;
    Object.assign(layout, {
      // On a phone a table that cannot be narrowed keeps a legible width, and scrolls.
      width: Math.max(this.node.clientWidth, (isPhone() && layout.meta?.least) || 0),
      height: this.node.clientHeight,
      uirevision: `${this.view}${this.zoom}${this.unzooms}`,
      datarevision: ++this.revision,
    });
    fitTitles(layout, traces);
    for (const trace of traces) trace.showlegend &&= trace.opacity !== 0;
    unpatch(this.plot);
    this.drawing = this.Plotly.react(this.plot, traces, layout, this.config);
    [this.drawn, this.frame, this.patches, this.look] = [traces, frame, 0, look];
    this.title = this.panel.layout.title.text;
    this.drawHeld();
    if (this.revision === 1) this.watchZoom();
  }

  /** A dragged box zooms in, and a double click returns. */
  watchZoom() {
    const plot = /** @type {any} */ (this.plot);
    plot.on("plotly_relayout", (/** @type {Json} */ changes) => {
      if (!Object.keys(changes).some((key) => /^[xy]axis\.range/.test(key))) return;
      this.zoom = [plot.layout.xaxis.range, plot.layout.yaxis.range].flatMap(rounded);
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
    this.zoom = ranges && ranges.flatMap(rounded);
    this.unzooms += ranges ? 0 : 1;
    this.commit(this.frame);
  }

  /** @param {number} frame */
  settle(frame) {
    if (this.frame < 0 || this.patches || (this.tracks.length && this.frame !== frame)) {
      this.commit(frame);
    }
  }

  drawHeld() {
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
    this.show(traces);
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
 * A range to a fraction of a pixel, which keeps links short.
 * @param {number[]} range
 */
function rounded([low, high]) {
  const digits = Math.log10(Math.max(Math.abs(low), Math.abs(high)) / Math.abs(high - low));
  return [low, high].map((end) => Number(end.toPrecision(Math.min(Math.ceil(digits) + 5, 17))));
}

/**
 * The attributes of a trace that change when one at this path gets a new value.
 * @param {Json} trace
 * @param {string[]} path
 * @param {unknown} value
 * @returns {Json}
 */
function changed(trace, [key, ...deeper], value) {
  if (key === "visible") return { opacity: value ? 1 : 0 };
  return {
    [key]: deeper.length ? { ...trace[key], ...changed(trace[key], deeper, value) } : value,
  };
}

/**
 * A trace without what is fleeting.
 * @param {Json} trace
 */
function lookOf(trace) {
  if (trace.type !== "scatter") return trace;
  const color = typeof trace.marker?.color === "string" && !trace.marker.symbol.includes("open");
  const marker = color ? { ...trace.marker, color: 0 } : trace.marker;
  return Object.entries({ ...trace, marker }).filter(([key]) => !FLEETING.includes(key));
}
