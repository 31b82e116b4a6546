"""Naive Bayes' product, as a table of factors and as a waterfall of log-odds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from algorithms.arrays import Array
from algorithms.findings import Finding
from algorithms.lazy import lazy
from chalkfit.data.dataset import Dataset
from chalkfit.i18n import _
from chalkfit.scenes import marks, style, tex
from chalkfit.scenes.regions import moving
from chalkfit.scenes.scene import Notice, Panel, Remedy, Staged
from chalkfit.scenes.style import from_log, literal, plain

MOST_ROWS = 13


class Factor(NamedTuple):
    """One term of the product: its log for each class, and how that was arrived at."""

    label: str
    logs: Array
    workings: Sequence[str] = ()

    def cell(self, k: int) -> str:
        """The factor for one class, as a textbook writes it."""
        value = from_log(self.logs[k], 3)
        return f"{self.workings[k]} = {value}" if self.workings else value


def prior_factor(counts: Array) -> Factor:
    """p(y)."""
    m = int(counts.sum())
    return Factor(_("prior"), np.log(counts / m), [f"{n:.0f}/{m}" for n in counts])


def fraction(count: float, alpha: float, total: float) -> str:
    """A smoothed count over a total that includes the smoothing."""
    top = f"({count:g}+{plain(alpha)})" if alpha else f"{count:g}"
    return f"{top}/{plain(total, 6)}"


def shortened(factors: list[Factor]) -> list[Factor]:
    """The prior and the most telling factors, with all others multiplied into one."""
    if len(factors) <= MOST_ROWS:
        return factors
    strength = [np.inf] + [np.ptp(np.maximum(f.logs, -1e9)) for f in factors[1:]]
    kept = set(np.argsort(-np.array(strength), kind="stable")[: MOST_ROWS - 1])
    rest = [f.logs for i, f in enumerate(factors) if i not in kept]
    label = _("{count} weaker factors").format(count=len(rest))
    return [f for i, f in enumerate(factors) if i in kept] + [Factor(label, np.sum(rest, axis=0))]


@dataclass(frozen=True, eq=False)
class Evidence:
    """For each frame, the factors that have been multiplied so far."""

    data: Dataset
    frames: list[list[Factor]]

    @classmethod
    def one_by_one(cls, data: Dataset, factors: list[Factor]) -> "Evidence":
        """Each frame adds a factor."""
        return cls(data, [factors[: i + 1] for i in range(len(factors))])

    @lazy
    def joints(self) -> Array:
        """Each frame's product in logs, for every class."""
        return np.array([np.sum([f.logs for f in factors], axis=0) for factors in self.frames])

    @lazy
    def posteriors(self) -> Array:
        """NaN where it is 0/0."""
        with np.errstate(invalid="ignore"):
            return softmax(self.joints, axis=1)

    @lazy
    def leaders(self) -> list[int]:
        """The classes shown, in their own order: all, or the three likeliest at the end."""
        return sorted(np.argsort(-self.joints[-1], kind="stable")[:3].tolist())

    @lazy
    def rivals(self) -> list[int]:
        """The two classes whose log-odds are drawn."""
        return sorted(np.argsort(-self.joints[-1], kind="stable")[:2].tolist())

    @property
    def rows(self) -> int:
        """The most factors in any frame."""
        return max(map(len, self.frames))

    def y_axis(self) -> dict[str, object]:
        """Both panels share it, so that a bar is level with its factor."""
        return style.bare((max(self.rows + 1.7, 8), -1.6))

    def table_panel(self) -> Panel:
        """A row for each factor, then the products and the posteriors."""
        n, names = self.rows, self.data.classes
        heights, size = (
            np.r_[np.arange(n), n + 0.2, n + 1.15],
            15 if n < 10 and len(self.leaders) < 3 else 13,
        )

        def column(cells: list[list[str]], ends: list[list[str]]) -> Staged:
            return Staged(
                [[*c, *[""] * (n - len(c)), *end] for c, end in zip(cells, ends, strict=True)]
            )

        labels = [[literal(f.label, 28) for f in factors] for factors in self.frames]
        traces = [
            marks.line([0, 1, None, 0, 1], [-0.5, -0.5, None, n - 0.4, n - 0.4], style.MUTED, 1),
            marks.words(
                np.zeros(n + 2),
                heights,
                column(labels, [[_("product"), _("posterior")]] * len(labels)),
                size=size,
                at="middle right",
            ),
        ]
        for i, k in enumerate(self.leaders):
            x, look = 0.3 + 0.69 * (i + 1) / len(self.leaders), self.data.styles[k]
            cells = [[f.cell(k) for f in factors] for factors in self.frames]
            ends = [
                [f"<b>{from_log(j[k], 3)}</b>", f"<b>{share(p[k])}</b>"]
                for j, p in zip(self.joints, self.posteriors, strict=True)
            ]
            head = f"<b>{style.glyph(look)} {literal(names[k], 14)}</b>"
            traces.append(marks.words([x], [-1], [head], style.color(look), 15, "middle left"))
            traces.append(
                marks.words(
                    np.full(n + 2, x), heights, column(cells, ends), size=size, at="middle left"
                )
            )
        title = _("The product, factor by factor")
        frame = style.layout(title, style.bare((0, 1)), self.y_axis())
        frame["margin"]["l"] = 4
        return Panel(traces, frame, self.verdict(-1))

    @np.errstate(invalid="ignore")
    def waterfall_panel(self, named: bool = False) -> Panel:
        """Each factor pushes the log-odds toward one of the two leading classes."""
        (a, b), n, names = self.rivals, self.rows, self.data.classes
        pushes = [np.array([f.logs[b] - f.logs[a] for f in factors]) for factors in self.frames]
        ends = [np.r_[0, np.cumsum(push)] for push in pushes]
        finite = np.concatenate([end[np.isfinite(end)] for end in ends])
        low, high = style.padded(min(finite.min(), -1), max(finite.max(), 1), 0.28)
        ends = [np.clip(end, low, high) for end in ends]

        def bars(sign: int) -> list[Array]:
            chosen = [np.flatnonzero(sign * push > 0) for push in pushes]
            return [
                np.column_stack(marks.boxes(e[i], e[i + 1], i - 0.33, i + 0.33))
                for e, i in zip(ends, chosen, strict=True)
            ]

        def label(push: float, factor: Factor) -> str:
            value = (
                "0/0"
                if np.isnan(push)
                else "+" * bool(push > 0) + plain(push, 3 if abs(push) >= 1 else 2)
            )
            return f" {value} {literal(factor.label, 22) * named}"

        # A bar that runs off to infinity has its label where it starts.
        x = [
            np.nan_to_num(
                np.where(
                    np.maximum(e[:-1], e[1:]) < high,
                    np.maximum(e[:-1], e[1:]),
                    np.minimum(e[:-1], 0),
                )
            )
            for e in ends
        ]
        texts = [
            list(map(label, push, factors))
            for push, factors in zip(pushes, self.frames, strict=True)
        ]
        totals = [np.column_stack(marks.boxes(0, e[-1:], n - 0.15, n + 0.55)) for e in ends]
        traces = [
            marks.line([0, 0], [-0.5, n + 0.55], style.MUTED, 1, dash="dot"),
            marks.area(*moving(bars(-1)), style.color(self.data.styles[a])),
            marks.area(*moving(bars(1)), style.color(self.data.styles[b])),
            marks.area(*moving(totals), style.MUTED),
            marks.words(
                Staged(x),
                Staged([np.arange(len(t)) for t in texts]),
                Staged(texts),
                at="middle right",
            ),
            marks.words([0], [n + 1.15], [_("the sum")]),
        ]
        title = _("The same in logs: evidence adds up")
        toward = f"← {literal(names[a], 14)}   {_('log-odds')}   {literal(names[b], 14)} →"
        frame = style.layout(title, style.axis(toward, (low, high)), self.y_axis())
        frame["margin"]["l"] = 10
        return Panel(traces, frame, title)

    def verdict(self, frame: int) -> str:
        """The decision at a frame."""
        posterior = self.posteriors[frame]
        if np.isnan(posterior).any():
            return _("0/0: no decision")
        k = int(posterior.argmax())
        if np.isclose(posterior, posterior[k]).sum() > 1:
            return _("a tie")
        return f"“{style.short(self.data.classes[k], 16)}”, {share(posterior[k])}"

    @property
    def winner(self) -> int:
        """The class that the formula is about."""
        return int(self.joints[-1].argmax())

    def formulas(self) -> list[list[str]]:
        """Bayes' rule for that class, with each frame's products."""
        rule = r"p(y\mid x)=\dfrac{p(y)\prod_jp(x_j\mid y)}{\sum_{y'}p(y')\prod_jp(x_j\mid y')}"
        more = [r"\cdots"] * (len(self.leaders) < len(self.data.classes))
        frames = []
        for joint, posterior in zip(self.joints, self.posteriors, strict=True):
            own, *all_shown = (
                tex.slot(from_log(joint[k], 3)) for k in (self.winner, *self.leaders)
            )
            total, result = "+".join(all_shown + more), tex.slot(share(posterior[self.winner]))
            frames.append([rf"{rule}=\dfrac{{{own}}}{{{total}}}={result}"])
        return frames

    def captions(self) -> list[str]:
        """Which class the formula is about."""
        said = [_("The formula is for “{name}”.").format(name=self.data.classes[self.winner])]
        return said + [_("The likeliest classes are shown.")] * (len(self.data.classes) > 2)

    def notices(self) -> list[Notice]:
        """What a zero did to this case."""
        zeros = [f.label for f in self.frames[-1] if np.isneginf(f.logs).any()]
        if not zeros:
            return []
        finding = Finding(
            "zero_count",
            "The count for {factors} is zero in some class, and that one zero wipes out all "
            "other evidence for it.",
            factors=zeros,
        )
        if np.isnan(self.posteriors[-1]).any():
            finding = Finding(
                "zero_over_zero",
                "Zero counts for {factors} make every product 0, so the posterior is 0/0. Only the "
                "prior is left to decide, for {classes}.",
                factors=zeros,
                classes=[self.data.classes[int(self.frames[-1][0].logs.argmax())]],
            )
        return [Notice(finding, [Remedy(_("Smooth the counts"), {"alpha": 1.0})])]


def share(p: float) -> str:
    """A posterior. One that is not certain is never rounded to look so."""
    if np.isnan(p):
        return "0/0"
    return plain(p, 3 if p < 0.9995 else min(int(1 - np.log10(max(1 - p, 1e-9))), 8))
