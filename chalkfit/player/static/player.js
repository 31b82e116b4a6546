// The player holds a scene and a moment on its timeline, and updates all the parts that show them.

import { Dials } from "./controls/dials.js";
import { Menu } from "./controls/menu.js";
import { zoomByPinch } from "./controls/pinch.js";
import { listenForGestures } from "./controls/pointer.js";
import { frameOf, nearest, openingFrame, writePosition, zoomOf } from "./controls/position.js";
import { isPresenting, presentation } from "./controls/presenting.js";
import { QrCode } from "./controls/qr_code.js";
import { Status } from "./controls/status.js";
import { Toolbar } from "./controls/toolbar.js";
import { Transport } from "./controls/transport.js";
import { saveVideo } from "./controls/video.js";
import { partsFor } from "./lessons/parts.js";
import { Strip } from "./lessons/strip.js";
import { Card } from "./render/card.js";
import { element } from "./render/dom.js";
import { drawsSurface, Figure, isPhone } from "./render/figure.js";
import { Formula } from "./render/formula.js";
import { ghostsOf } from "./render/ghosts.js";
import { Glossary } from "./render/glossary.js";
import { Narration, readingTime } from "./render/narration.js";
import { parseWithTheme, themeOf } from "./render/theme.js";

/** Plotly redraws the figures this many milliseconds after the last scrub or step. */
const REDRAW_DELAY_MS = 250;
/** A frame that lasts longer than this many seconds is drawn by Plotly, with its legend. */
const SLOW_FRAME_SECONDS = 0.9;
/** A timeline of at most this many slow frames is a series of stages. */
const MOST_STAGES = 16;
/** While presenting, text of 13 pixels grows to 20. */
const PRESENTING_SCALE = 1.54;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Player {
  /**
   * @param {HTMLElement} parent
   * @param {Libraries} libraries
   * @param {(command: PlayerCommand) => void} act receives the commands of the strip and the menu
   * @param {(gesture: Gesture) => void} [send] receives gestures; an offline page leaves it out
   */
  constructor(parent, libraries, act, send) {
    this.libraries = libraries;
    this.send = send;
    this.transport = new Transport({
      toggle: () => this.toggle(),
      step: (frames) => this.seek(this.frame + frames),
      seek: (frame) => this.seek(frame),
    });
    this.menu = new Menu({
      pin: () => this.pin(),
      add: () => act({ name: "add" }),
      embed: (name) => act({ name: "embed", value: name }),
      video: () => saveVideo(this),
      position: () => this.position,
    });
    this.qrCode = new QrCode();
    this.transport.leave.before(this.qrCode.button);
    this.transport.node.append(this.menu.node);
    this.menu.address.before(this.transport.speedRow);
    this.toolbar = new Toolbar((gesture) => send?.(gesture));
    this.status = new Status();
    this.dials = new Dials(
      (gesture) => (send ? send(gesture) : this.offlineDials?.turn(gesture)),
      (word) => this.status.say(word),
    );
    this.toolbar.group.after(this.dials.node);
    this.root = element("div", { class: "cf-player", "data-player": "" });
    this.glossary = new Glossary(this.root, () => this.figures);
    this.narration = new Narration(this.glossary);
    this.toolbar.captions.before(this.narration.node);
    this.formula = new Formula(libraries.katex, this.glossary);
    this.stage = element("div", { class: "cf-stage" });
    this.strip = new Strip(this, act);
    this.card = new Card(send);
    this.findings = element("div", { class: "cf-findings" });
    this.root.classList.toggle("cf-recorded", !send);
    const parts = [
      this.strip.node,
      this.card.node,
      this.transport.node,
      this.stage,
      this.toolbar.node,
      this.formula.node,
      this.findings,
      this.status.node,
      this.glossary.node,
      this.qrCode.node,
    ];
    this.root.append(...parts);
    parent.append(this.root);

    /** @type {Figure[]} */
    this.figures = [];
    /** @type {Timeline} */
    this.timeline = { name: "", labels: [], positions: [], seconds: [], opening: 0, parameter: "" };
    /** This is the frame number, with a fraction while it moves on to the next frame. */
    this.time = 0;
    this.playing = this.phone = false;
    /** This is true while the user drags a mark or a dial. */
    this.isDragging = false;
    /** @type {Map<string, Json[]>} */
    this.ghosts = new Map();
    /** This is true if play started by itself and the user has not used the transport since. */
    this.isAutoplaying = false;
    /** This is called whenever the figures stand still again, perhaps at another position. */
    this.onRest = () => {};
    /** This is called whenever the frame or the lesson's stage may have changed. */
    this.onChange = () => {};
    /** Without a server, this has the dials whose fits were computed ahead. @type {OfflineDials | null} */
    this.offlineDials = null;
    /** These are the JSON of the address's scene, and the theme's colors that it was read with. */
    this.source = this.colors = "";
    /** While a question is open, this scene is shown instead. The position waits until then. */
    this.cover = this.coveredPosition = "";
    /** This names the parts that the lesson left out when the scene was loaded. */
    this.parts = "";
    this.redrawTimer = this.request = this.width = 0;

    this.closing = new AbortController();
    addEventListener("keydown", (event) => this.handleKey(event), { signal: this.closing.signal });
    presentation.addEventListener("change", () => this.followPresenting(), {
      signal: this.closing.signal,
    });
    this.followPresenting();
    // Fitting the text changes the stage's size again, which an observer must not do itself.
    this.resizing = new ResizeObserver(() => requestAnimationFrame(() => this.resize()));
    this.resizing.observe(this.stage);
  }

  get frame() {
    return Math.floor(this.time);
  }

  get last() {
    return this.timeline.labels.length - 1;
  }

  /** The seconds that this frame plays. In a scene of a few slow stages, each waits to be read. */
  get seconds() {
    const reading = this.staged ? readingTime(this.narration.text) : 0;
    return Math.max(this.timeline.seconds[this.frame], reading);
  }

  get staged() {
    return (
      this.last < MOST_STAGES && this.timeline.seconds.every((time) => time > SLOW_FRAME_SECONDS)
    );
  }

  /** The factor by which the figures' text is enlarged. A phone has no space for that. */
  get scale() {
    return isPresenting() && !isPhone() ? PRESENTING_SCALE : 1;
  }

  /** The frame and the zoom, as the parameters of an address. */
  get position() {
    if (this.cover) return this.coveredPosition;
    const frame = this.isAutoplaying ? openingFrame(this.timeline) : this.frame;
    const zooms = this.figures.map(({ zoom }) => zoom);
    return writePosition(this.timeline, frame, zooms);
  }

  /** The place on the timeline that a draft must show. */
  get focus() {
    const { name, positions } = this.timeline;
    const position = this.frame === this.last ? null : positions[this.frame];
    return { timeline: name, position, wide: !this.phone };
  }

  /**
   * Show a scene at a position, or else at the same point of its timeline as the one before.
   * @param {string} json
   * @param {{position?: string, provisional?: boolean}} [options] `provisional` is true during a
   * drag
   */
  load(json, { position, provisional } = {}) {
    const theme = themeOf(this.root);
    const { cover, slide } = this.strip;
    if (cover || this.cover) position ??= this.source ? this.position : "";
    [this.cover, this.coveredPosition, this.parts] = [cover, position ?? "", this.lessonParts];
    const scene = cover
      ? parseWithTheme(cover, theme)
      : partsFor(parseWithTheme(json, theme), slide);
    if (!provisional) [this.source, this.colors] = [json, JSON.stringify(theme)];
    const fresh = scene.timeline.name !== this.timeline.name;
    const asked = position === undefined ? null : new URLSearchParams(cover ? "" : position);
    const frame = asked && frameOf(asked, scene.timeline);
    this.playing &&= !fresh && !asked;
    this.time =
      fresh || asked ? (frame ?? openingFrame(scene.timeline)) : this.matchingFrame(scene.timeline);
    [this.timeline, this.phone] = [scene.timeline, isPhone()];
    this.transport.load(scene);
    this.menu.load(scene);
    this.qrCode.load(scene);
    this.status.words = scene.words;
    this.toolbar.load(this.send ? scene : { ...scene, tools: [] });
    this.dials.load(
      this.send ? scene : { ...scene, dials: this.offlineDials?.among(scene.dials) ?? [] },
    );
    this.card.load(scene);
    this.glossary.load(scene.terms);
    this.narration.load(scene);
    this.formula.load(scene.formulas, scene.words);
    this.findings.replaceChildren(...scene.findings.map((text) => element("p", {}, text)));
    this.arrangeFigures(scene);
    if (asked) this.figures.forEach((figure, i) => (figure.zoom = zoomOf(asked, i)));
    this.root.dataset.steps = `${this.last + 1}`;
    this.figures.forEach((figure) => figure.showLoaded(this.frame));
    if (this.playing) this.paint();
    else if (this.figures.some(({ patches }) => patches)) this.redrawSoon();
    else this.redrawNow();
    if (fresh && frame === null && scene.timeline.autoplay && !slide && !reducedMotion.matches) {
      this.toggle();
      this.isAutoplaying = true;
    }
  }

  /**
   * Show a draft, which is one frame of another scene. The timeline does not change.
   * @param {string} json
   * @param {"all" | "figures" | "skipped parts"} parts skipped parts are the panels and the text
   * that a newer draft has left out
   */
  showDraft(json, parts) {
    if (this.playing || this.cover) return;
    const scene = partsFor(parseWithTheme(json, JSON.parse(this.colors)), this.strip.slide);
    clearTimeout(this.redrawTimer);
    this.root.classList.add("cf-moving");
    this.figures.forEach((figure, i) => {
      if (parts === "skipped parts" && !figure.isSkipped) return;
      figure.load(scene.panels[i] ?? { traces: [] }, true, true, parts === "figures");
      figure.showLoaded(0);
    });
    if (parts === "figures") return;
    this.transport.say(scene.timeline.labels[0]);
    this.toolbar.say(scene.captions);
    this.narration.say(scene.narration[0] ?? "");
    this.dials.load(scene);
    this.formula.showDraft(scene.formulas);
  }

  /** Show the scene of the address again. */
  restore() {
    this.load(this.source);
  }

  get lessonParts() {
    const { hides = [], controls = null } = this.strip.slide ?? {};
    return JSON.stringify([hides, controls]);
  }

  /** Load the scene again if the lesson now wants other parts of it. */
  followLesson() {
    const isSame = this.cover === this.strip.cover && this.parts === this.lessonParts;
    if (this.source && !isSame) this.restore();
  }

  /** Read the scene again if the page has changed between light and dark. */
  followTheme() {
    if (this.source && JSON.stringify(themeOf(this.root)) !== this.colors) this.restore();
  }

  /** @param {Timeline} next */
  matchingFrame({ positions }) {
    if (this.frame === this.last) return positions.length - 1;
    const frame = nearest(positions, this.timeline.positions[this.frame]);
    return Math.min(frame + (this.time % 1), positions.length - 1);
  }

  /** @param {Scene} scene */
  arrangeFigures({ panels, split }) {
    if (this.libraries.loadFullPlotly && panels.some(drawsSurface)) {
      panels = panels.map(seenFromAbove);
      this.useFullPlotly();
    }
    this.figures.splice(panels.length).forEach((figure) => figure.destroy());
    while (this.figures.length < panels.length) {
      const figure = new Figure(this.libraries.Plotly, () => this.playing || this.onRest());
      const isMain = !this.figures.length;
      figure.ghosts = this.ghosts;
      figure.scale = this.scale;
      zoomByPinch(figure);
      if (this.send)
        listenForGestures(figure, () => (isMain ? this.toolbar.current : undefined), this.send);
      this.figures.push(figure);
      this.stage.append(figure.node);
    }
    const rows = panels.slice(1).map(({ weight }) => `minmax(0, ${weight}fr)`);
    this.stage.style.setProperty("--rows", rows.join(" ") || "1fr");
    this.stage.style.setProperty("--columns", rows.length ? `${100 * split}% 1fr` : "1fr");
    const across = panels.slice(1).map(({ weight }) => `${Math.min(Math.max(weight, 1), 1.5)}fr`);
    this.stage.style.setProperty("--across", `1.4fr ${across.join(" ")}`);
    panels.forEach((panel, i) => this.figures[i].load(panel, Boolean(this.send), this.isDragging));
    this.width = this.stage.clientWidth + this.stage.clientHeight;
  }

  /** Load the Plotly that draws in three dimensions, and then draw the scene again with it. */
  async useFullPlotly() {
    const Plotly = await this.libraries.loadFullPlotly?.();
    if (!Plotly || !this.libraries.loadFullPlotly || this.closing.signal.aborted) return;
    const position = this.playing ? undefined : this.position;
    this.libraries = { Plotly, katex: this.libraries.katex };
    this.figures.splice(0).forEach((figure) => figure.destroy());
    this.load(this.source, { position });
  }

  resize() {
    const width = this.stage.clientWidth + this.stage.clientHeight;
    if (!this.stage.clientWidth || width === this.width) return;
    this.width = width;
    if (this.source && this.phone !== isPhone()) return this.restore();
    this.figures.forEach((figure) => figure.redraw(this.frame));
    this.formula.fit();
    this.narration.fit();
  }

  pin() {
    this.seek(this.frame);
    this.redrawNow();
    this.ghosts = this.ghosts.size ? new Map() : ghostsOf(this.figures);
    for (const figure of this.figures) {
      figure.ghosts = this.ghosts;
      figure.redraw(this.frame);
    }
    return this.ghosts.size > 0;
  }

  /** Fill the screen if presenting has started, and return to the page if it has ended. */
  followPresenting() {
    this.root.classList.toggle("cf-presenting", isPresenting());
    this.formula.node.style.minHeight = "";
    this.figures.forEach((figure) => (figure.scale = this.scale));
    this.width = 0;
  }

  toggle() {
    if (this.playing) return this.seek(this.frame);
    if (this.last < 1) return;
    if (this.frame === this.last) this.time = 0;
    [this.playing, this.isAutoplaying] = [true, false];
    let before = performance.now();
    const tick = () => {
      if (!this.playing) return;
      const now = performance.now();
      const frames = (((now - before) / 1000) * this.transport.speed) / this.seconds;
      before = now;
      // However slow the machine, no frame is skipped.
      this.time = Math.min(this.time + Math.min(frames, 1), this.last);
      this.playing = this.time < this.last;
      this.paint();
      this.request = requestAnimationFrame(tick);
    };
    cancelAnimationFrame(this.request);
    this.request = requestAnimationFrame(tick);
    this.paint();
  }

  /**
   * Go to a frame and a zoom of this scene.
   * @param {string} position
   */
  goTo(position) {
    if (this.cover) return;
    const asked = new URLSearchParams(position);
    this.seek(frameOf(asked, this.timeline) ?? openingFrame(this.timeline));
    this.figures.forEach((figure, i) => {
      if (`${figure.zoom}` === `${zoomOf(asked, i)}`) return;
      figure.zoom = zoomOf(asked, i);
      figure.redraw(this.frame);
    });
  }

  /** @param {number} frame */
  seek(frame) {
    this.playing = this.isAutoplaying = false;
    this.time = Math.min(Math.max(frame, 0), this.last);
    this.paint();
  }

  paint() {
    const isSlowFrame =
      this.playing && this.timeline.seconds[this.frame] > SLOW_FRAME_SECONDS * this.transport.speed;
    this.figures.forEach((f) =>
      f.paint(reducedMotion.matches ? this.frame : this.time, isSlowFrame),
    );
    this.redrawSoon();
  }

  /** Have Plotly redraw the patched figures once nothing has changed for a moment. */
  redrawSoon() {
    this.root.classList.add("cf-moving");
    this.showFrameInControls();
    clearTimeout(this.redrawTimer);
    if (!this.playing && !this.isDragging)
      this.redrawTimer = setTimeout(() => this.redrawNow(), REDRAW_DELAY_MS);
  }

  redrawNow() {
    this.figures.forEach((figure) => figure.redrawIfPatched(this.frame));
    this.root.classList.remove("cf-moving");
    this.showFrameInControls();
    if (!this.playing) this.onRest();
  }

  showFrameInControls() {
    this.transport.show(this.frame, this.playing);
    this.formula.show(this.frame);
    this.narration.show(this.frame, this.playing && !this.staged);
    this.formula.node.classList.toggle("cf-steady", this.playing);
    this.root.dataset.step = `${this.frame}`;
    this.strip.followFrame();
    this.onChange();
  }

  /**
   * Handle a key, unless the control that has the focus needs it.
   * @param {KeyboardEvent} event
   */
  handleKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const control = target.closest(
      "input, select, textarea, button, a, summary, [role=slider], [role=tab], [role=option], [role=radio]",
    );
    const ours =
      control && this.root.contains(control) && !control.matches("select, [type=text], [readonly]");
    // A presenter's remote sends Page Up and Page Down, which work wherever the focus is.
    const usesRemote = isPresenting() || (!this.send && this.strip.hasLesson);
    const page = usesRemote && { PageUp: -1, PageDown: 1 }[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey || (control && !ours && !page)) return;
    if (event.defaultPrevented || !this.source) return; // A dial used it, or there is no scene yet.
    const ends = isPresenting() && { Home: -Infinity, End: Infinity }[event.key];
    const step = page || ends || { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (page && this.strip.hasLesson) this.strip.turn(page);
    else if (step) this.seek(this.frame + step);
    else if (event.key === " " && !control?.matches("button, summary")) this.toggle();
    else return;
    event.preventDefault();
  }

  /** Stop holding dragged points in place. Call this when Python has answered every gesture. */
  release() {
    for (const figure of this.figures) figure.held = null;
  }

  destroy() {
    this.playing = false;
    clearTimeout(this.redrawTimer);
    this.closing.abort();
    this.resizing.disconnect();
    this.figures.forEach((figure) => figure.destroy());
    this.root.remove();
  }
}

/**
 * Return the flat form of a panel in three dimensions, to show until it can be drawn.
 * @param {Panel} panel
 */
function seenFromAbove(panel) {
  const flat = panel.without_webgl;
  return flat ? { ...flat, layout: { ...flat.layout, title: panel.layout.title } } : panel;
}
