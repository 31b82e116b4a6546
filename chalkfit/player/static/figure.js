// One Plotly figure: drawn by Plotly at rest, and patched while it moves.

import { element } from "./dom.js";
import { enlarge } from "./enlarge.js";
import { freeze, patch, relabel, unpatch } from "./internals.js";
import { Track } from "./tracks.js";

const CONFIG = {
  displaylogo: false,
  showSendToCloud: false,
  showTips: false,
  doubleClick: false,
};

/** So many patches in a row are a motion, and not a single step. */
const IN_MOTION = 3;

/** @type {boolean | undefined} */
let hasWebGL;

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
    /** The traces as Plotly last drew them. @type {Json[]} */
    this.drawn = [];
    /** The frame that Plotly last drew, and how often it has been patched since. */
    this.frame = -1;
    this.patches = 0;
    /** All that Plotly last drew, but for the coordinates. */
    this.look = this.view = "";
    this.revision = this.unzooms = 0;
    /** Plotly may go on adjusting margins after `react` has returned. */
    this.drawing = Promise.resolve();
    /** A point under the pointer, which stays there whatever Python last sent.
     * @type {{trace: number, mark: number, x: number, y: number} | null} */
    this.held = null;
    this.dragging = false;
    this.scale = 1;
    /** A pinned run's lines, and the axes that they belong on. */
    this.ghost = { axes: "", traces: /** @type {Json[]} */ ([]) };
  }

  /**
   * @param {Panel} panel
   * @param {boolean} live whether gestures work
   */
  load(panel, live) {
    if (panel.without_webgl) {
      hasWebGL ??= Boolean(document.createElement("canvas").getContext("webgl"));
      if (!hasWebGL) panel = panel.without_webgl;
    }
    if (live && panel.invitation) panel.layout.title.text = `<b>${panel.invitation}</b>`;
    this.panel = panel;
    this.tracks = panel.tracks.map((packed) => new Track(packed));
    this.node.setAttribute("aria-label", panel.summary);
    this.node.classList.toggle("cf-clickable", live && Boolean(panel.click));
    // The user's zoom lasts for as long as the axes are the same ones.
    const view = JSON.stringify([panel.layout.xaxis, panel.layout.yaxis]);
    if (view !== this.view) this.zoom = null;
    this.view = view;
    this.frame = -1;
  }

  /**
   * Show a moment of the timeline, as fast as possible.
   * @param {number} time
   */
  paint(time) {
    const frame = Math.floor(time);
    const restaged = (/** @type {Track} */ { staged, labels, packed }) =>
      staged && !labels && packed.index[frame] !== packed.index[this.frame];
    if (this.frame < 0 || this.tracks.some(restaged)) this.commit(frame);
    if (!this.tracks.length || (time === this.frame && !this.patches)) return;

    /** @type {Map<number, Json>} */
    const moves = new Map();
    for (const track of this.tracks.filter(({ staged }) => !staged)) {
      const move = moves.get(track.trace) ?? { ...this.drawn[track.trace] };
      move[track.path[0]] = track.coordinates(time);
      moves.set(track.trace, move);
    }
    const done =
      [...moves.values()].every((move) => patch(this.plot, move, move.x, move.y)) &&
      this.tracks.every(
        (t) =>
          !t.labels ||
          relabel(this.plot, this.drawn[t.trace], /** @type {string[]} */ (t.value(frame))),
      );
    if (++this.patches === IN_MOTION && moves.size) {
      this.drawn.forEach((trace, i) => moves.has(i) || freeze(this.plot, trace));
    }
    if (!done && frame !== this.frame) this.commit(frame);
  }

  /**
   * Show a new panel. If it differs from the last in coordinates alone, patching is enough for now.
   * @param {number} frame
   */
  open(frame) {
    const { traces, look } = this.at(frame);
    const moved = (/** @type {Json} */ trace, /** @type {number} */ i) =>
      (!this.patches && `${[trace.x, trace.y]}` === `${[this.drawn[i].x, this.drawn[i].y]}`) ||
      patch(this.plot, trace, trace.x, trace.y);
    if (look !== this.look || !traces.every(moved)) return this.commit(frame);
    [this.drawn, this.frame, this.patches] = [traces, frame, 1];
    this.drawHeld();
  }

  /**
   * One frame, as Plotly takes it.
   * @param {number} frame
   */
  at(frame) {
    const ghost = this.ghost.axes === this.axes ? this.ghost.traces : [];
    const traces = structuredClone([...this.panel.traces, ...ghost]);
    traces.forEach((trace, i) => (trace.uid = `t${i}`));
    for (const track of this.tracks) {
      const parent = track.path.slice(0, -1).reduce((o, key) => o[key], traces[track.trace]);
      parent[track.path[track.path.length - 1]] = track.value(frame);
    }
    const layout = structuredClone(this.panel.layout);
    if (this.scale !== 1) [layout, ...traces].forEach((part) => enlarge(part, this.scale));
    [layout.xaxis, layout.yaxis].forEach((axis, i) => {
      const range = this.zoom?.slice(2 * i, 2 * i + 2);
      if (range && axis && !axis.fixedrange && range[0] !== range[1]) axis.range = range;
    });
    if (matchMedia("(pointer: coarse)").matches) layout.dragmode = false;
    Object.assign(layout, {
      // On a phone a table keeps a legible width, and scrolls.
      width: Math.max(this.node.clientWidth, (innerWidth <= 700 && layout.meta?.least) || 0),
      height: this.node.clientHeight,
      uirevision: `${this.view}${this.zoom}${this.unzooms}`,
    });
    const look = JSON.stringify([layout, traces.map((trace) => ({ ...trace, x: 0, y: 0 }))]);
    return { traces, layout, look };
  }

  /**
   * Have Plotly draw a frame, so that hover, zoom and image export are true to it.
   * @param {number} frame
   */
  commit(frame) {
    const { traces, layout, look } = this.at(frame);
    layout.datarevision = ++this.revision;
    unpatch(this.plot);
    this.drawing = this.Plotly.react(this.plot, traces, layout, this.config);
    [this.drawn, this.frame, this.patches, this.look] = [traces, frame, 0, look];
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
      if (!this.zoom) return;
      this.zoom = null;
      this.unzooms++;
      this.commit(this.frame);
      this.onZoom();
    });
  }

  /** @param {number} frame */
  settle(frame) {
    if (this.frame < 0 || this.patches || (this.tracks.length && this.frame !== frame)) {
      this.commit(frame);
    }
  }

  /** What the axes measure. The count of steps may differ from run to run. */
  get axes() {
    const { xaxis, yaxis } = this.panel.layout;
    return JSON.stringify([xaxis?.title, xaxis?.type, yaxis?.title, yaxis?.range]);
  }

  /**
   * Keep the moving lines as they are now, faintly, or let them go.
   * @param {boolean} keep
   */
  pin(keep) {
    const moves = (/** @type {number} */ i) => this.tracks.some(({ trace }) => trace === i);
    const lines = this.drawn.filter(
      (t, i) => keep && moves(i) && t.mode === "lines" && !t.fill && t.line.width >= 2,
    );
    const faint = lines.map((t) => ({ ...structuredClone(t), opacity: 0.3, showlegend: false }));
    faint.forEach((trace) => enlarge(trace, 1 / this.scale));
    this.ghost = { axes: this.axes, traces: faint };
    this.commit(this.frame);
  }

  drawHeld() {
    const trace = this.held && this.drawn[this.held.trace];
    const i = trace?.customdata?.indexOf(this.held?.mark) ?? -1;
    if (!this.held || !trace || i < 0) return;
    if (trace.meta.lock !== "x") trace.x[i] = this.held.x;
    if (trace.meta.lock !== "y") trace.y[i] = this.held.y;
    patch(this.plot, trace, trace.x, trace.y);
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
