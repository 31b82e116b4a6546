// The player: a scene, a moment on its timeline, and the parts that show it.

import { Dials } from "./controls/dials.js";
import { element } from "./render/dom.js";
import { Figure, isPhone } from "./render/figure.js";
import { Formula } from "./render/formula.js";
import { ghostsOf } from "./render/ghosts.js";
import { Glossary } from "./render/glossary.js";
import { Invitation } from "./controls/qr_code.js";
import { Menu } from "./controls/menu.js";
import { Narration, readingTime } from "./render/narration.js";
import { listen } from "./controls/pointer.js";
import { frameOf, nearest, openingOf, written, zoomOf } from "./controls/position.js";
import { isPresenting, presentation } from "./controls/presenting.js";
import { Status } from "./controls/status.js";
import { Strip } from "./lessons/strip.js";
import { themed, themeOf } from "./render/theme.js";
import { Toolbar } from "./controls/toolbar.js";
import { Transport } from "./controls/transport.js";

/** How long after the last scrub or step Plotly takes the picture over, in milliseconds. */
const REST = 250;
/** A frame that plays for so many seconds is drawn by Plotly, legend and all. */
const LEISURE = 0.9;
const STAGES = 16;
/** It makes 13 pixels 20. */
const BACK_ROW = 1.54;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Player {
  /**
   * @param {HTMLElement} parent
   * @param {Libraries} libraries
   * @param {(command: PlayerCommand) => void} act what the lesson's strip and the menu ask for
   * @param {(gesture: Gesture) => void} [send] left out where there is no Python to answer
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
      position: () => this.position,
    });
    this.invitation = new Invitation();
    this.transport.leave.before(this.invitation.button);
    this.transport.node.append(this.menu.node);
    this.toolbar = new Toolbar((gesture) => send?.(gesture));
    this.status = new Status();
    this.dials = new Dials(
      (gesture) => send?.(gesture),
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
    this.findings = element("div", { class: "cf-findings" });
    this.root.classList.toggle("cf-recorded", !send);
    const parts = [
      this.strip.node,
      this.transport.node,
      this.stage,
      this.toolbar.node,
      this.formula.node,
      this.findings,
      this.status.node,
      this.glossary.node,
      this.invitation.node,
    ];
    this.root.append(...parts);
    parent.append(this.root);

    /** @type {Figure[]} */
    this.figures = [];
    /** @type {Timeline} */
    this.timeline = { name: "", labels: [], positions: [], seconds: [], opening: 0, parameter: "" };
    /** The frame number, with a fraction on the way to the next. */
    this.time = 0;
    this.playing = this.phone = false;
    /** Whether a finger is down. */
    this.frozen = false;
    /** @type {Map<string, Json[]>} */
    this.ghosts = new Map();
    /** Whether it started by itself, and nobody has taken over since. */
    this.unattended = false;
    /** Called whenever it has come to rest, perhaps at another position. */
    this.onRest = () => {};
    /** The scene of the address, and the colors that it was read with. */
    this.source = this.colors = "";
    this.resting = this.request = this.width = 0;

    this.closing = new AbortController();
    addEventListener("keydown", (event) => this.key(event), { signal: this.closing.signal });
    presentation.addEventListener("change", () => this.dress(), { signal: this.closing.signal });
    this.dress();
    // Fitting the words changes the stage's size again, which an observer must not do itself.
    this.resizing = new ResizeObserver(() => requestAnimationFrame(() => this.resize()));
    this.resizing.observe(this.stage);
  }

  get frame() {
    return Math.floor(this.time);
  }

  get last() {
    return this.timeline.labels.length - 1;
  }

  /** How long this frame plays. A few slow stages each wait for their sentence to be read. */
  get seconds() {
    const reading = this.staged ? readingTime(this.narration.text) : 0;
    return Math.max(this.timeline.seconds[this.frame], reading);
  }

  get staged() {
    return this.last < STAGES && this.timeline.seconds.every((time) => time > LEISURE);
  }

  /** How much larger the figures' type is. A phone has no room to spare. */
  get scale() {
    return isPresenting() && !isPhone() ? BACK_ROW : 1;
  }

  /** The frame and the zoom, as the parameters of an address. */
  get position() {
    const frame = this.unattended ? openingOf(this.timeline) : this.frame;
    const zooms = this.figures.map(({ zoom }) => zoom);
    return written(this.timeline, frame, zooms);
  }

  /** Where on its timeline a new scene is to open. */
  get focus() {
    const { name, positions } = this.timeline;
    const position = this.frame === this.last ? null : positions[this.frame];
    return { timeline: name, position, wide: !this.phone };
  }

  /**
   * Show a scene at a position, or else at the same point of its timeline as the one before.
   * @param {string} json
   * @param {{position?: string, provisional?: boolean}} [options] provisional while a finger is down
   */
  load(json, { position, provisional } = {}) {
    const theme = themeOf(this.root);
    const scene = themed(json, theme);
    if (!provisional) [this.source, this.colors] = [json, JSON.stringify(theme)];
    const fresh = scene.timeline.name !== this.timeline.name;
    const asked = position === undefined ? null : new URLSearchParams(position);
    const frame = asked && frameOf(asked, scene.timeline);
    this.playing &&= !fresh && !asked;
    this.time =
      fresh || asked ? (frame ?? openingOf(scene.timeline)) : this.frameIn(scene.timeline);
    [this.timeline, this.phone] = [scene.timeline, isPhone()];
    this.transport.load(scene);
    this.menu.load(scene);
    this.invitation.load(scene);
    this.status.words = scene.words;
    this.toolbar.load(this.send ? scene : { ...scene, tools: [] });
    this.dials.load(this.send ? scene : { ...scene, dials: [] });
    this.glossary.load(scene.terms);
    this.narration.load(scene);
    this.formula.load(scene.formulas);
    this.findings.replaceChildren(...scene.findings.map((text) => element("p", {}, text)));
    this.arrange(scene);
    if (asked) this.figures.forEach((figure, i) => (figure.zoom = zoomOf(asked, i)));
    this.root.dataset.steps = `${this.last + 1}`;
    this.figures.forEach((figure) => figure.open(this.frame));
    if (this.playing) this.paint();
    else if (this.figures.some(({ patches }) => patches)) this.linger();
    else this.settle();
    if (fresh && frame === null && scene.timeline.autoplay && !calm.matches) {
      this.toggle();
      this.unattended = true;
    }
  }

  /**
   * Show one frame of another scene. The timeline stays that of the scene underneath.
   * @param {string} json
   * @param {boolean} hurried whether the words and numbers around the pictures can wait
   */
  sketch(json, hurried) {
    if (this.playing) return;
    const scene = themed(json, JSON.parse(this.colors));
    clearTimeout(this.resting);
    this.root.classList.add("cf-moving");
    this.figures.forEach((figure, i) => {
      figure.load(scene.panels[i] ?? { traces: [] }, true, true);
      figure.open(0);
    });
    if (hurried) return;
    this.transport.say(scene.timeline.labels[0]);
    this.toolbar.say(scene.captions);
    this.narration.say(scene.narration[0] ?? "");
    this.dials.load(scene);
    this.formula.sketch(scene.formulas);
  }

  /** Return to the scene of the address, from a draft that came to nothing. */
  restore() {
    this.load(this.source);
  }

  /** Follow the page between light and dark. */
  retheme() {
    if (this.source && JSON.stringify(themeOf(this.root)) !== this.colors) this.restore();
  }

  /** @param {Timeline} next */
  frameIn({ positions }) {
    if (this.frame === this.last) return positions.length - 1;
    const frame = nearest(positions, this.timeline.positions[this.frame]);
    return Math.min(frame + (this.time % 1), positions.length - 1);
  }

  /** @param {Scene} scene */
  arrange({ panels, split }) {
    this.figures.splice(panels.length).forEach((figure) => figure.destroy());
    while (this.figures.length < panels.length) {
      const figure = new Figure(this.libraries.Plotly, () => this.playing || this.onRest());
      const isMain = !this.figures.length;
      figure.ghosts = this.ghosts;
      figure.scale = this.scale;
      if (this.send) listen(figure, () => (isMain ? this.toolbar.current : undefined), this.send);
      this.figures.push(figure);
      this.stage.append(figure.node);
    }
    const rows = panels.slice(1).map(({ weight }) => `minmax(0, ${weight}fr)`);
    this.stage.style.setProperty("--rows", rows.join(" ") || "1fr");
    this.stage.style.setProperty("--columns", rows.length ? `${100 * split}% 1fr` : "1fr");
    const across = panels.slice(1).map(({ weight }) => `${Math.min(Math.max(weight, 1), 1.5)}fr`);
    this.stage.style.setProperty("--across", `1.4fr ${across.join(" ")}`);
    panels.forEach((panel, i) => this.figures[i].load(panel, Boolean(this.send), this.frozen));
    this.width = this.stage.clientWidth + this.stage.clientHeight;
  }

  resize() {
    const width = this.stage.clientWidth + this.stage.clientHeight;
    if (!this.stage.clientWidth || width === this.width) return;
    this.width = width;
    if (this.source && this.phone !== isPhone()) return this.restore();
    this.figures.forEach((figure) => figure.commit(this.frame));
    this.formula.fit();
    this.narration.fit();
  }

  pin() {
    this.seek(this.frame);
    this.settle();
    this.ghosts = this.ghosts.size ? new Map() : ghostsOf(this.figures);
    for (const figure of this.figures) {
      figure.ghosts = this.ghosts;
      figure.commit(this.frame);
    }
    return this.ghosts.size > 0;
  }

  /** Fill the screen, or return to the page. */
  dress() {
    this.root.classList.toggle("cf-presenting", isPresenting());
    this.formula.node.style.minHeight = "";
    this.figures.forEach((figure) => (figure.scale = this.scale));
    this.width = 0;
  }

  toggle() {
    if (this.playing) return this.seek(this.frame);
    if (this.last < 1) return;
    if (this.frame === this.last) this.time = 0;
    [this.playing, this.unattended] = [true, false];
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

  /** @param {number} frame */
  seek(frame) {
    this.playing = this.unattended = false;
    this.time = Math.min(Math.max(frame, 0), this.last);
    this.paint();
  }

  paint() {
    const leisurely =
      this.playing && this.timeline.seconds[this.frame] > LEISURE * this.transport.speed;
    this.figures.forEach((f) => f.paint(calm.matches ? this.frame : this.time, leisurely));
    this.linger();
  }

  /** The pictures are patched. Plotly takes them over once nothing has changed for a moment. */
  linger() {
    this.root.classList.add("cf-moving");
    this.report();
    clearTimeout(this.resting);
    if (!this.playing && !this.frozen) this.resting = setTimeout(() => this.settle(), REST);
  }

  settle() {
    this.figures.forEach((figure) => figure.settle(this.frame));
    this.root.classList.remove("cf-moving");
    this.report();
    if (!this.playing) this.onRest();
  }

  report() {
    this.transport.show(this.frame, this.playing);
    this.formula.show(this.frame);
    this.narration.show(this.frame, this.playing && !this.staged);
    this.formula.node.classList.toggle("cf-steady", this.playing);
    this.root.dataset.step = `${this.frame}`;
  }

  /**
   * Keys work wherever they would otherwise do nothing.
   * @param {KeyboardEvent} event
   */
  key(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const control = target.closest(
      "input, select, textarea, button, a, summary, [role=slider], [role=tab], [role=option], [role=radio]",
    );
    const ours =
      control && this.root.contains(control) && !control.matches("select, [type=text], [readonly]");
    // A clicker works wherever the focus was left.
    const clicking = isPresenting() || (!this.send && this.strip.leads);
    const page = clicking && { PageUp: -1, PageDown: 1 }[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey || (control && !ours && !page)) return;
    if (event.defaultPrevented || !this.source) return; // a dial took it, or no scene has come yet
    const ends = isPresenting() && { Home: -Infinity, End: Infinity }[event.key];
    const step = page || ends || { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (page && this.strip.leads) this.strip.turn(page);
    else if (step) this.seek(this.frame + step);
    else if (event.key === " " && !control?.matches("button, summary")) this.toggle();
    else return;
    event.preventDefault();
  }

  /** Python has caught up with every gesture, so a dropped point needs no more holding. */
  release() {
    for (const figure of this.figures) figure.held = null;
  }

  destroy() {
    this.playing = false;
    clearTimeout(this.resting);
    this.closing.abort();
    this.resizing.disconnect();
    this.figures.forEach((figure) => figure.destroy());
    this.root.remove();
  }
}
