"""The strategies for many classes, and softmax, side by side."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from chalkfit.data.dataset import Dataset
from chalkfit.data.preparing.folds import learned_from
from chalkfit.data.preparing.sampling import held_out
from chalkfit.i18n import _
from chalkfit.settings.models import CodeSettings, FitSettings

from .codes import CODE_NAMES
from .fitted import Fitted
from .glm.fitted import FittedGLM
from .glm.specification import Specification
from .multiclass import FittedCode, require_affordable

#: The share of the rows on which strategies are compared.
COMPARED_SHARE = 0.3


class Strategy(NamedTuple):
    """One entry of a comparison: a fit, and how many classifiers and rows it trained."""

    name: str
    fit: Fitted
    classifiers: int
    rows_seen: int


@dataclass(frozen=True, eq=False)
class Comparison(Fitted):
    """The strategies and softmax, on the same held-out rows. A frame shows one."""

    strategies: dict[str, Strategy]

    @classmethod
    def of(cls, data: Dataset, settings: CodeSettings) -> "Comparison":
        """Fit every strategy.

        Softmax has the same terms and penalty, and is left out if too large.
        """
        test = held_out(data, COMPARED_SHARE, settings.split)
        subject = _("this frame's strategy, {name}")
        data = learned_from(data, ~test)
        ids = dict.fromkeys(["ovr", "ovo", "auto", settings.code])
        if len(data.classes) <= 7 and "exhaustive" in ids:
            del ids["auto"]  # the same code
        fits = [FittedCode(data, settings.with_values(code=code), test=test) for code in ids]
        require_affordable(fits)
        strategies = {}
        for fit in fits:
            name = _(CODE_NAMES[fit.settings.code])
            fit = replace(fit, subject=subject.format(name=name))
            strategies[fit.settings.code] = Strategy(name, fit, fit.code.shape[1], fit.rows_seen)
        degree = settings.degree if settings.base == "logistic" else 1
        options = FitSettings.of(
            standardize=True,
            l2=settings.l2,
            degree=degree,
            test=COMPARED_SHARE,
            split=settings.split,
        )
        if (spec := Specification(data, options)).problem.is_small:
            best = data.cache.get(options, lambda: spec.best)
            softmax = FittedGLM.of(spec, best, subject.format(name=_("Softmax")))
            strategies["softmax"] = Strategy(_("Softmax"), softmax, 1, int((~test).sum()))
        return cls(data, strategies, test=test)

    def at(self, frame: int) -> Fitted:
        return list(self.strategies.values())[frame].fit
