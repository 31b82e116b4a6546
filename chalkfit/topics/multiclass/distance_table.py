"""The table of distances from one case's answers to every code word, column by column."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from algorithms.arrays import Array, Indices, Mask
from algorithms.findings import Finding
from algorithms.lazy import lazy
from algorithms.multiclass.decoding import Decision, bits, costs, decode
from chalkfit.data.dataset import Dataset
from chalkfit.data.window import Window
from chalkfit.drawing import marks, style, tex
from chalkfit.drawing.playback import thinned
from chalkfit.drawing.probe import probe_place
from chalkfit.drawing.regions import moving
from chalkfit.drawing.scene import Gesture, Notice, Panel, Remedy, Staged, Timeline
from chalkfit.i18n import _
from chalkfit.i18n.formatting import comma_separated, in_quotes, plain, sentences, short
from chalkfit.models.codes import code_for, decoding_for
from chalkfit.models.multiclass import FittedCode
from chalkfit.models.result_table import ResultTable
from chalkfit.settings.declaring import Changes

from .code_table import FILLS, MOST_NARROW_COLUMNS, CodeTable
from .settings import MulticlassSettings
from .typed_answers import class_names, example_answers, read_answers


@dataclass(frozen=True, eq=False)
class Distances:
    """One case's answers, and their distances to the code word of each class."""

    code: Indices
    classes: Sequence[str]
    styles: Sequence[int]
    margins: Array
    decoding: str
    #: The columns whose answers the user has flipped.
    flips: Sequence[int]
    #: What to show beside each class: "hamming", "euclidean", "loss", "score" or "votes".
    measures: Sequence[str]
    #: If this is not 0, the table is shown complete in this many frames of another timeline.
    fixed_frames: int

    @lazy
    def answers(self) -> Array:
        """The margins, after any flips."""
        return np.where(np.isin(np.arange(len(self.margins)), self.flips), -1, 1) * self.margins

    @lazy
    def decision(self) -> Decision:
        """The class that wins, and any classes that tie with it."""
        return decode(self.code, self.answers, self.decoding)

    @lazy
    def filled(self) -> Indices:
        """How many columns each frame has read."""
        n = self.code.shape[1]
        return np.full(self.fixed_frames, n) if self.fixed_frames else thinned(n + 1, 64)

    def measure(self, name: str, n: int) -> Array:
        """Return one measure for each class, computed from the first n columns."""
        code, answers = self.code[:, :n], self.answers[:n]
        if name == "votes":
            return 1.0 * (code == bits(answers)).sum(axis=1)
        if name == "score":  # A class's score comes from the column in which it is positive.
            return np.where((code == 1).any(axis=1), (code == 1) @ answers, np.nan)
        return costs(code, answers, name)

    def header(self) -> list[str]:
        """Return the translated names of the measures."""
        names = {
            "hamming": _("Hamming"),
            "euclidean": _("Euclidean"),
            "loss": _("loss"),
            "score": _("score"),
            "votes": _("votes"),
        }
        return [names[name] for name in self.measures]

    def panel(self) -> Panel:
        """Draw the table. A click on one of the answers flips it."""
        table = CodeTable(self.code, self.classes, self.styles, len(self.measures), 2.3)
        return table.drawn(self.filled_in)

    def filled_in(self, table: CodeTable) -> Panel:
        """Draw the answers and the distances in this table's layout."""
        K, n = self.code.shape
        word = bits(self.answers)
        at = K + 0.4
        columns = np.arange(n)
        read = [columns < count for count in self.filled]

        def cells(chosen: Mask) -> tuple[object, object]:
            return moving([table.boxes(at, columns[chosen & seen]) for seen in read])

        def texts(values: list[str]) -> Staged:
            return Staged([values[:count] + [""] * (n - count) for count in self.filled])

        differing = [table.where((self.code * word == -1) & seen, 0.1) for seen in read]
        won = [table.band(np.flatnonzero(self.decision.nearest & seen.all())) for seen in read]
        flipped = np.isin(columns, self.flips)
        signs = texts([table.sign(b) for b in word])
        traces = [
            marks.area(*moving(won), style.tint(style.GREEN, 0.16), edge=style.GREEN, width=2),
            *table.matrix(),
            marks.for_term("hamming", table.frames(differing)),
            *(marks.area(*cells(word == value), FILLS[value], width=1) for value in (1, -1)),
            marks.area(*cells(flipped), style.tint(style.RED, 0.45), edge=style.RED, width=2),
            marks.words(table.x(columns), np.full(n, at), signs, size=table.font),
            marks.words([-6], [at], [_("answers")], at="middle left"),
            table.handles(np.full(n, at), columns, columns, "flip"),
        ]
        if table.cell > 36:
            shown = texts([plain(margin, 2) for margin in self.answers])
            traces.append(marks.words(table.x(columns), np.full(n, at + 0.85), shown))
            traces.append(marks.words([-6], [at + 0.85], [_("margins")], at="middle left"))
        for i, (name, head) in enumerate(zip(self.measures, self.header(), strict=True)):
            frames = [[plain(v, 3) for v in self.measure(name, count)] for count in self.filled]
            traces.append(table.numbers(i, head, frames))
        panel = table.panel(traces, _("Red frames differ from the answers"), self.verdict())
        invitation = _("Red frames differ from the answers. Click an answer to flip it")
        return replace(panel, invitation=invitation)

    def verdict(self) -> str:
        """Say which class wins, and how any tie was broken."""
        decision = self.decision
        names = [short(name, 16) for name in self.classes]
        tied = np.flatnonzero(decision.nearest)
        winner = names[decision.winner]
        if len(tied) == 1:
            return _("“{name}” wins.").format(name=winner)
        support = comma_separated(f"{names[k]}: {plain(decision.support[k], 3)}" for k in tied[:5])
        message = _("A tie. The summed margins ({support}) break it for “{name}”.")
        if np.isclose(decision.support[tied], decision.support[decision.winner]).sum() > 1:
            message = _("A tie that even the summed margins do not break ({support}).")
        return message.format(support=support, name=winner)

    def narration(self) -> list[str]:
        """Say what each column's answer means for the classes, and at the end which class wins."""
        names = [short(name, 12) for name in self.classes]
        word = bits(self.answers)
        introduction = _(
            "Each classifier will answer + or − about this case. The class whose code word "
            "fits those answers best wins."
        )
        template = _(
            "Classifier {number} answers {sign}, which disagrees with {names}: the red frames."
        )
        if self.decoding == "score":
            introduction = _(
                "Each classifier will score one class against the rest. The highest score wins."
            )
            template = _("Classifier {number} gives “{own}” a score of {score}.")
        narrated = [introduction]
        for j in self.filled[1:-1] - 1:
            against = [names[k] for k in np.flatnonzero(self.code[:, j] * word[j] == -1)]
            narrated.append(
                template.format(
                    number=j + 1, sign="+1" if word[j] > 0 else "−1", names=in_quotes(against),
                    own=names[self.code[:, j].argmax()], score=plain(self.answers[j], 3),
                )
            )  # fmt: skip
        return [*narrated, sentences(self.reason(), self.verdict())]

    def reason(self) -> str:
        """Say which number decides the winner, once all answers are read."""
        n = self.code.shape[1]
        if self.decoding == "score":
            return _("The highest score is {score}.").format(score=plain(self.answers.max(), 3))
        if "votes" in self.measures and n <= MOST_NARROW_COLUMNS:
            return self.votes()
        templates = {
            "hamming": _("With all answers in, the least Hamming distance is {least}."),
            "euclidean": _("With all answers in, the least Euclidean distance is {least}."),
            "loss": _("With all answers in, the least loss is {least}."),
        }
        return templates[self.decoding].format(least=plain(self.measure(self.decoding, n).min(), 3))

    def timeline(self) -> Timeline:
        """Return a timeline with one frame for each column."""
        n, decision = self.code.shape[1], self.decision
        labels = [_("column {column} of {total}").format(column=j, total=n) for j in self.filled]
        winner = _("“{name}” wins").format(name=short(self.classes[int(decision.winner)], 16))
        labels[-1] += ": " + (winner if decision.nearest.sum() == 1 else _("a tie"))
        return Timeline.stages("columns", labels, 1.0)

    def formulas(self) -> list[list[str]]:
        """Return the definitions of the measures that are shown."""
        definitions = {
            "hamming": r"d_H(k)=\sum_j\tfrac12(1-M_{kj}\,b_j)",
            "euclidean": r"d_E(k)=\sqrt{\textstyle\sum_j(M_{kj}-b_j)^2}",
            "loss": rf"{tex.text(_('loss'))}(k)=\sum_j\log(1+e^{{-M_{{kj}}f_j(x)}})",
            "score": rf"{tex.text(_('score'))}(k)=f_k(x)",
            "votes": rf"{tex.text(_('votes'))}(k)=\sum_j 1\{{M_{{kj}}=b_j\}}",
        }
        pieces = [r"b_j=\operatorname{sign}f_j(x)", *(definitions[name] for name in self.measures)]
        return [pieces] * len(self.filled)

    def votes(self) -> str:
        """Say which class each one-vs-one classifier voted for."""
        names = [short(name, 10) for name in self.classes]
        chosen = (self.code == bits(self.answers)).argmax(axis=0)
        return _("The votes: {votes}.").format(votes=comma_separated(names[k] for k in chosen))

    def sheet(self) -> ResultTable:
        """Return the table of the measures after the last column."""
        values = [self.measure(name, self.code.shape[1]) for name in self.measures]
        rows = list(zip(self.classes, *values, self.decision.support, strict=True))
        return ResultTable(
            _("The distances after the last column"),
            [_("class"), *self.header(), _("summed margins")],
            rows,
            self.verdict(),
        )


def measures_for(settings: MulticlassSettings) -> list[str]:
    """Return the measures that the table shows beside each class."""
    usual = ["hamming", "euclidean"] + (["loss"] if settings.decoding == "loss" else [])
    return {"ovr": ["score"], "ovo": ["votes", "hamming"]}.get(settings.code, usual)


def flip(now: MulticlassSettings, gesture: Gesture) -> Changes:
    """Flip the clicked answer, or flip it back."""
    return {"flips": tuple(sorted({*now.flips} ^ {gesture.mark}))}


def case_to_decode(data: Dataset, settings: MulticlassSettings) -> Array:
    """Return the features of the chosen row, or else those of the probe."""
    chosen = data.X[data.rows == settings.row]
    window = Window.on(data, settings.axes)
    return chosen if len(chosen) else window.rows_at(probe_place(window, settings.probe))


def missing_row(data: Dataset, settings: MulticlassSettings) -> list[Notice]:
    """Return a notice if the chosen row is not in use, so that the probe is decoded."""
    if not settings.row or settings.row in data.rows:
        return []
    finding = Finding(
        "no_row",
        "There is no row {row} in use, among rows {first} to {last}, so the probe is decoded.",
        row=settings.row, first=int(data.rows[0]), last=int(data.rows[-1]),
    )  # fmt: skip
    return [Notice(finding, [Remedy(_("Decode the probe"), {"row": 0})])]


def distances_of(fitted: FittedCode, s: MulticlassSettings, fixed_frames: int = 0) -> Distances:
    """Return the distances for the chosen row or the probe."""
    data = fitted.data
    margins = fitted.margins(case_to_decode(fitted.data, s))[0]
    return Distances(
        fitted.code,
        data.classes,
        data.styles,
        margins,
        fitted.decoding,
        s.flips,
        measures_for(s),
        fixed_frames,
    )


def distances_on_paper(s: MulticlassSettings, fixed_frames: int = 0) -> Distances:
    """Return the distances for the typed answers."""
    names = class_names(s)
    code = code_for(s, s.classes)
    margins = read_answers(s.answers.strip() or example_answers(s), code, names, s.code == "ovr")
    styles = range(len(names))
    return Distances(
        code, names, styles, margins, decoding_for(s), s.flips, measures_for(s), fixed_frames
    )
