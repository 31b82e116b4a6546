// The strip above the pictures. It shows a lesson's question, its answer and the buttons that lead
// to other lessons.

import { present } from "../controls/presenting.js";
import { button, element, setText } from "../render/dom.js";
import { showProse } from "./prose.js";

const [ASKING, RUNNING, REVEALED] = [0, 1, 2];
/**
 * This is the lesson's stage. It outlives a player, because a lesson's pictures may be on many
 * pages.
 */
const progress = { key: "", stage: ASKING, backwards: false };

export class Strip {
  /**
   * @param {import("../player.js").Player} player
   * @param {(command: PlayerCommand) => void} act
   */
  constructor(player, act) {
    this.player = player;
    this.act = act;
    /** @type {Slide | null} */
    this.slide = null;
    this.buttons = {
      list: button(() => (present(false), act({ name: "list" })), "cf-count"),
      reveal: button(() => this.enter(progress.stage === REVEALED ? RUNNING : REVEALED)),
      previous: button(() => this.go(-1), "cf-icon cf-back"),
      next: button(() => this.go(1), "cf-icon cf-forward"),
      present: button(() => present(true), "cf-on-page"),
      close: button(() => act({ name: "close" }), "cf-icon cf-cross cf-on-page"),
      restore: button(() => act({ name: "restore" })),
      keep: button(() => act({ name: "keep" }), "cf-on-page"),
    };
    const { list, restore, keep, ...navigation } = this.buttons;
    this.question = element("div", { class: "cf-prose cf-question" });
    this.typed = element("input", { type: "text", maxlength: "100", spellcheck: "false" });
    this.typed.onchange = () => act({ name: "answer", value: this.typed.value });
    this.note = element("span", { role: "status" });
    this.task = element("div", { class: "cf-line" }, this.typed, this.note);
    this.answer = element("div", { class: "cf-prose", "aria-live": "polite" });
    this.attempt = element("div", { class: "cf-prose cf-attempt" });
    this.verdict = element("span");
    this.revealed = element("div", { class: "cf-reveal" }, this.answer, this.attempt);
    this.status = element("div", { class: "cf-line cf-verdict" }, this.verdict, restore, keep);
    const buttons = element("div", { class: "cf-navigation" }, ...Object.values(navigation));
    const head = element("div", { class: "cf-head" }, list, this.question, buttons);
    this.node = element("div", { class: "cf-strip", hidden: "" });
    this.node.append(head, this.task, this.revealed, this.status);
    this.node.onclick = ({ target }) => {
      const value = /** @type {HTMLElement} */ (target).dataset.other;
      if (value) act({ name: "other", value });
    };
  }

  /** Whether a lesson is open, so that Page Down moves through its stages. */
  get hasLesson() {
    return Boolean(this.slide?.frames);
  }

  /** @param {Slide | null} slide */
  load(slide) {
    const restored = this.slide?.strayed && !slide?.strayed;
    const isNew = (slide?.key ?? "") !== progress.key;
    this.slide = slide;
    this.node.hidden = !slide;
    if (isNew) {
      const stage = progress.backwards ? this.stages().at(-1) : ASKING;
      Object.assign(progress, { key: slide?.key ?? "", stage, backwards: false });
      this.typed.value = slide?.typed ?? "";
    }
    if (progress.stage !== ASKING && (isNew || (restored && progress.stage === REVEALED))) {
      this.enter(progress.stage);
    }
    this.show();
  }

  stages() {
    const running = this.player.last > 0 ? [RUNNING] : [];
    return [ASKING, ...running, ...(this.slide?.revealable ? [REVEALED] : [])];
  }

  /**
   * Go to the next or previous stage, as one press of a presenter's remote does.
   * @param {number} by 1 or -1
   */
  turn(by) {
    this.typed.blur(); // This submits what was typed.
    const ahead = this.stages().filter((stage) => (stage - progress.stage) * by > 0);
    const stage = ahead.at(by > 0 ? 0 : -1);
    if (stage === undefined) return this.go(by, by < 0);
    this.enter(stage);
    if (stage === RUNNING && by > 0 && !this.player.playing) this.player.toggle();
  }

  /** @param {number} stage */
  enter(stage) {
    const { slide, player } = this;
    progress.stage = stage;
    if (
      slide?.frames &&
      stage !== RUNNING &&
      !slide.other &&
      !(slide.strayed && stage === REVEALED)
    ) {
      player.seek(stage === ASKING ? slide.frames.home : slide.frames.reveal);
    }
    // The answer may need more fits, so it is requested while the run plays.
    if (stage !== ASKING && slide?.revealable && !slide.reveal) this.act({ name: "reveal" });
    this.show();
  }

  /**
   * @param {number} by
   * @param {boolean} [backwards] whether to open the other lesson at its last stage
   */
  go(by, backwards = false) {
    const { number = 0, count = 0 } = this.slide ?? {};
    if (number + by < 1 || number + by > count) return;
    progress.backwards = backwards;
    this.act({ name: "go", value: `${number + by}` });
  }

  show() {
    const { slide, buttons, player } = this;
    if (!slide) return;
    const { words, number = 0, count = 0, reveal, strayed } = slide;
    const [live, open] = [Boolean(player.send), progress.stage === REVEALED];
    for (const [name, node] of Object.entries(buttons)) {
      const word = words[name] ?? player.status.words[name];
      if (node.matches(".cf-icon, .cf-count")) node.title = node.ariaLabel = word;
      else setText(node, word);
    }
    setText(buttons.list, `${number}/${count}`);
    buttons.list.hidden = buttons.previous.hidden = buttons.next.hidden = !count;
    [buttons.list.disabled, buttons.close.hidden] = [!live, !live];
    [buttons.previous.disabled, buttons.next.disabled] = [number === 1, number === count];
    [buttons.reveal.hidden, buttons.reveal.ariaExpanded] = [!slide.revealable, `${open}`];
    [buttons.restore.hidden, buttons.keep.hidden] = [!strayed, !strayed || !slide.editable];
    this.typed.hidden = slide.typed === undefined;
    this.typed.placeholder = this.typed.ariaLabel = words.answer;
    setText(this.note, slide.note ?? "");
    this.task.hidden = !slide.note && this.typed.hidden;

    const { katex } = player.libraries;
    showProse(this.question, slide.question, katex);
    showProse(this.answer, open ? (reveal?.answer ?? `${words.working}…`) : "", katex);
    showProse(this.attempt, reveal?.attempt ?? "", katex);
    this.attempt.dataset.label = words.attempt;
    this.revealed.hidden = !open;
    player.root.classList.toggle("cf-revealed", open);
    for (const mark of this.node.querySelectorAll("[data-other]")) {
      mark.setAttribute("title", words.show);
      mark.ariaPressed = `${mark.getAttribute("data-other") === slide.other}`;
    }
    // A verdict is about the lesson's settings, so it is never shown above another picture.
    const verdict = open ? (reveal?.verdict ?? "") : "";
    setText(this.verdict, strayed || verdict);
    this.status.classList.toggle("cf-strayed", Boolean(strayed));
    this.status.hidden = !(strayed && (open || slide.insists || slide.other)) && !verdict;
  }
}
