"""GDA fitted to a dataset, with logistic regression to compare it with."""

from dataclasses import dataclass

from algorithms import GDA
from algorithms.arrays import Array
from algorithms.diagnostics.separation import as_classes
from algorithms.findings import Finding
from algorithms.glm.problem import Fit
from algorithms.lazy import lazy
from algorithms.scaling import with_ones
from chalkfit.data.dataset import Dataset
from chalkfit.i18n import _
from chalkfit.scenes.model import Model
from chalkfit.scenes.remedies import drop_last
from chalkfit.scenes.scene import Notice, Remedy
from chalkfit.scenes.window import Window
from chalkfit.settings.pages import FitSettings, GDASettings


@dataclass(frozen=True, eq=False)
class Study:
    """Class k of the models is `data.classes[k]`."""

    data: Dataset
    settings: GDASettings

    @lazy
    def window(self) -> Window:
        """The features in the picture."""
        return Window.on(self.data, self.settings.axes, 1 if self.settings.picture == "one" else 2)

    @lazy
    def gda(self) -> GDA:
        """The fitted model."""
        options = (self.settings.covariance, self.settings.ddof)
        return self.data.memo.get(
            ("gda", options), lambda: GDA(*options).fit(self.data.X, self.data.index)
        )

    @lazy
    def logistic(self) -> Fit | None:
        """Unpenalized logistic regression by Newton's method, unless it would take too long."""
        model = Model(self.data, FitSettings(solver="newton", standardize=True))
        return self.data.memo.get("logistic", model.fit) if model.problem.is_small else None

    def logistic_scores(self, X: Array) -> Array:
        """Logistic regression's score for each class."""
        assert self.logistic is not None
        return as_classes(with_ones(X) @ self.logistic.weights)

    def marginals(self) -> tuple[Array, Array]:
        """Each class's mean and covariance in the picture's features alone."""
        axes = list(self.window.axes)
        return self.gda.means_[:, axes], self.gda.covariances_[:, axes][:, :, axes]

    def notices(self, compared: bool = True) -> list[Notice]:
        """GDA's findings under the user's names, then a word on its rival."""
        found = [self.singular(finding) for finding in self.gda.findings_[:3]]
        if compared and self.logistic and self.logistic.trace.stop != "converged":
            caveat = Finding(
                "comparison",
                "About the logistic regression shown for comparison: {finding}",
                finding=self.logistic.findings[0],
            )
            found.append(Notice(caveat))
        return found

    def singular(self, finding: Finding) -> Notice:
        """A singular covariance, with what would cure it."""
        named = finding.renamed(self.data.names)
        classes = named.fields["classes"] = [
            self.data.classes[int(k)] for k in named.fields.get("classes", [])
        ]
        share = [Remedy(_("Share one covariance"), {"covariance": "shared"})] if classes else []
        return Notice(named, share + drop_last(self.data, named.fields["columns"]))
