// The formula under the pictures. Typesetting is slow, so each frame only refills its numbers.

import { element, setText } from "./dom.js";

export class Formula {
  /** @param {any} katex */
  constructor(katex) {
    this.katex = katex;
    this.row = element("div", { class: "cf-formula-row" });
    this.node = element("div", { class: "cf-formula" }, this.row);
    /** @type {Formulas} */
    this.formulas = { templates: [], frames: [] };
    /** Typeset formulas by their TeX. @type {Map<string, HTMLElement>} */
    this.typeset = new Map();
    this.frame = -1;
  }

  /** @param {Formulas} formulas */
  load(formulas) {
    this.formulas = formulas;
    this.frame = -1;
    this.node.hidden = !formulas.frames.length;
    this.node.style.minHeight = "";
    this.row.replaceChildren();
    for (const tex of this.typeset.keys()) {
      if (!formulas.templates.includes(tex)) this.typeset.delete(tex);
    }
    /** The longest text of each slot, so that the formula does not twitch. @type {number[][]} */
    this.widths = formulas.templates.map(() => []);
    for (const [template, values] of formulas.frames.flat()) {
      const widths = this.widths[template];
      values.forEach((text, i) => (widths[i] = Math.max(widths[i] ?? 0, width(text))));
    }
  }

  /**
   * Show a draft's numbers in the room that the scene's have.
   * @param {Formulas} formulas
   */
  sketch(formulas) {
    [this.formulas, this.frame, this.widths] = [formulas, -1, formulas.templates.map(() => [])];
    this.show(0);
  }

  /** @param {number} frame */
  show(frame) {
    if (frame === this.frame || !this.formulas.frames.length) return;
    this.frame = frame;
    const pieces = this.formulas.frames[frame];
    const nodes = pieces.map(([template]) => this.piece(this.formulas.templates[template]));
    const same = nodes.length === this.row.children.length && nodes.every((n) => n.parentNode);
    pieces.forEach(([template, values], p) => {
      for (const slot of /** @type {NodeListOf<HTMLElement>} */ (
        nodes[p].querySelectorAll("[data-slot]")
      )) {
        const i = Number(slot.dataset.slot);
        setText(slot, values[i]);
        if (!same) slot.style.setProperty("--widest", `${this.widths?.[template][i] ?? 0}em`);
      }
    });
    if (!same) {
      this.row.replaceChildren(...nodes);
      this.fit();
    }
  }

  /** Shrink a wide formula a little before wrapping it, and never let the page jump up. */
  fit() {
    this.node.classList.add("cf-measuring");
    this.row.style.fontSize = "";
    const pieces = [...this.row.children];
    const needed = pieces.reduce((sum, piece) => sum + piece.scrollWidth, 0);
    const share = (this.node.clientWidth - 28 * pieces.length) / needed;
    if (share < 1 && share > 0.84) this.row.style.fontSize = `${Math.floor(100 * share)}%`;
    this.node.style.minHeight = `${this.node.offsetHeight}px`;
    this.node.classList.remove("cf-measuring");
  }

  /** @param {string} tex */
  piece(tex) {
    let node = this.typeset.get(tex);
    if (!node) {
      let slot = 0;
      node = element("div");
      const source = tex.replaceAll("⟦⟧", () => `{\\htmlData{slot=${slot++}}{0}}`);
      this.katex.render(source, node, {
        output: "html",
        strict: false,
        trust: (/** @type {Json} */ context) => context.command === "\\htmlData",
      });
      this.typeset.set(tex, node);
    }
    return node;
  }
}

/**
 * A number's width in em, in KaTeX's font.
 * @param {string} text
 */
function width(text) {
  return [...text].reduce(
    (sum, c) => sum + (".,".includes(c) ? 0.28 : "−+%".includes(c) ? 0.8 : 0.5),
    0,
  );
}
