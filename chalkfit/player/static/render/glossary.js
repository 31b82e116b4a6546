// The terms in the narration and the formula. Each has a definition, and may have a mark in a
// figure.

import { element } from "./dom.js";
import { axesOf, groupOf } from "./plotly_internals.js";

/** The pointer is on a mark if it is within this many pixels. */
const REACH = 8;

export class Glossary {
  /**
   * @param {HTMLElement} root
   * @param {() => import("./figure.js").Figure[]} figures
   */
  constructor(root, figures) {
    this.root = root;
    this.figures = figures;
    /** @type {Term[]} */
    this.terms = [];
    this.pattern = /$^/g;
    this.highlighted = "";
    this.node = element("div", { class: "cf-definition", role: "tooltip", hidden: "" });
    const termAt = (/** @type {Event} */ { target }) =>
      /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest("[data-term]"));
    for (const type of ["focusin", "click"]) {
      root.addEventListener(type, (event) => this.showDefinition(termAt(event)));
    }
    for (const type of ["focusout", "mouseleave"]) {
      root.addEventListener(type, () => this.showDefinition(null));
    }
    root.addEventListener("keydown", ({ key }) => key === "Escape" && this.showDefinition(null));
    root.addEventListener("pointermove", (event) => {
      if (event.pointerType === "touch") return;
      const symbol = termAt(event);
      if (symbol || event.buttons || root.matches(".cf-moving")) return this.showDefinition(symbol);
      this.node.hidden = true;
      this.highlight(this.termOfMarkAt(event), false);
    });
  }

  /** @param {Term[]} terms */
  load(terms) {
    this.showDefinition(null);
    this.terms = terms;
    const spellings = terms
      .flatMap(({ name, symbol }) => [name, symbol].filter(Boolean))
      .sort((a, b) => b.length - a.length)
      .map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/^\w.*\w$/, "\\b$&s?\\b"));
    // Text in quotation marks is the user's own, so it is matched first and left alone.
    this.pattern = new RegExp(["“[^”]*”", ...spellings].join("|"), "gi");
  }

  /**
   * Split a text into parts, so that the first mention of each term can show its definition.
   * @param {string} text
   */
  withTerms(text) {
    /** @type {(Node | string)[]} */
    const parts = [];
    let [done, terms] = [0, this.terms];
    for (const { 0: found, index } of text.matchAll(this.pattern)) {
      const word = found.toLowerCase().replace(/s$/, "");
      const term = terms.find(
        ({ name, symbol }) => symbol === found || name.toLowerCase().replace(/s$/, "") === word,
      );
      if (!term) continue;
      terms = terms.filter((other) => other !== term);
      const node = element("span", { "data-term": term.id }, found);
      parts.push(text.slice(done, index), node);
      this.decorate(node, true);
      done = index + found.length;
    }
    return [...parts, text.slice(done)];
  }

  /**
   * Give a term the color of its mark. If it can take the focus, describe it for screen readers.
   * @param {HTMLElement} node
   * @param {boolean} focusable
   */
  decorate(node, focusable) {
    const term = this.terms.find(({ id }) => id === node.dataset.term);
    node.style.setProperty("--mark", term?.color || "currentColor");
    if (!focusable || !term) return;
    node.tabIndex = 0;
    node.setAttribute("aria-description", term.definition);
  }

  /** @param {HTMLElement | null} node */
  showDefinition(node) {
    const term = node && this.terms.find(({ id }) => id === node.dataset.term);
    this.highlight(term?.id ?? "", true);
    this.node.hidden = !term;
    if (!node || !term) return;
    const title = element("b", {}, `${term.name} ${term.symbol}`.trim());
    this.node.replaceChildren(title, term.definition);
    const [at, all] = [node.getBoundingClientRect(), this.root.getBoundingClientRect()];
    const left = Math.min(at.left - all.left - 20, all.width - this.node.offsetWidth);
    this.node.style.left = `${Math.max(left, 0)}px`;
    this.node.style.top = `${at.top - all.top + this.root.scrollTop - this.node.offsetHeight - 6}px`;
  }

  /**
   * @param {string} id
   * @param {boolean} marks whether to dim all other marks in the figures
   */
  highlight(id, marks) {
    if (`${id}${marks}` === this.highlighted) return;
    this.highlighted = `${id}${marks}`;
    const highlighted = ".cf-lit, .cf-lighting";
    this.root
      .querySelectorAll(highlighted)
      .forEach((n) => n.classList.remove("cf-lit", "cf-lighting"));
    if (!id) return;
    this.root.querySelectorAll(`[data-term="${id}"]`).forEach((n) => n.classList.add("cf-lit"));
    for (const { plot, drawn } of marks ? this.figures() : []) {
      for (const trace of drawn.filter((one) => one.legendgroup === id && isShown(one))) {
        groupOf(plot, trace)?.classList.add("cf-lit");
        plot.classList.add("cf-lighting");
      }
    }
  }

  /**
   * Return the id of the term whose mark is on top under the pointer, or "".
   * @param {PointerEvent} event
   */
  termOfMarkAt(event) {
    const figure = this.figures().find(({ node }) =>
      node.contains(/** @type {Node} */ (event.target)),
    );
    const axes = figure && axesOf(figure.plot);
    if (!figure || !axes) return "";
    const { px, py } = axes.locate(event);
    const touches = (/** @type {Json} */ { x, y, mode }) => {
      const at = (/** @type {number} */ i) => [axes.x(x[i] ?? NaN) - px, axes.y(y[i] ?? NaN) - py];
      for (let i = 0; i < x.length; i++) {
        if (distance(at(i), at(mode === "lines" ? i + 1 : i)) < REACH) return true;
      }
      return false;
    };
    const marks = figure.drawn.filter((trace) => trace.legendgroup && isShown(trace));
    return marks.reverse().find(touches)?.legendgroup ?? "";
  }
}

/** @param {Json} trace */
function isShown({ x, opacity }) {
  return opacity !== 0 && Array.prototype.some.call(x, Number.isFinite);
}

/**
 * Return the distance from the origin to a line segment.
 * @param {number[]} start
 * @param {number[]} end
 */
function distance([x0, y0], [x1, y1]) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const along = Math.min(Math.max(-(x0 * dx + y0 * dy) / (dx * dx + dy * dy || 1), 0), 1);
  return Math.hypot(x0 + along * dx, y0 + along * dy);
}
