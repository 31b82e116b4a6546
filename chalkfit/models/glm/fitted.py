"""A fitted generalized linear model (GLM), and the functions that fit one for a view."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.special import logit

from algorithms.findings import Finding
from algorithms.glm.families import Gaussian
from algorithms.glm.trace import Trace
from algorithms.lazy import lazy
from chalkfit.data.dataset import Dataset
from chalkfit.i18n import _
from chalkfit.models.fitted import Fitted, Rows, Run
from chalkfit.models.plain.program import PlainProgram
from chalkfit.models.recipe import Recipe
from chalkfit.models.result_table import ResultTable
from chalkfit.models.scores import Prediction
from chalkfit.settings.models import FamilySettings, FitSettings

from .jumps import fit_by_jumps
from .plain_program import glm_program
from .recipe import glm_recipe
from .running import GLMRun
from .specification import ROUGH_SOLVER, Specification
from .weights import weights_table, why_no_standard_errors


@dataclass(frozen=True, eq=False)
class FittedGLM(Fitted):
    """A GLM that predicts with the weights at which `run` ended."""

    spec: Specification
    run: GLMRun
    #: The runs whose paths are in the picture.
    drawn: Sequence[GLMRun] = ()
    #: For two classes: the probability above which the positive one is predicted.
    threshold: float = 0.5

    @classmethod
    def of(
        cls, spec: Specification, run: GLMRun, subject: str, drawn: Sequence[GLMRun] = ()
    ) -> "FittedGLM":
        """Return the model of a run, with the test rows of its specification."""
        test, split = spec.held_out, spec.settings.model.split
        return cls(spec.data, spec, run, drawn, subject=subject, test=test, split=split)

    @property
    def runs(self) -> list[Run]:
        terms = self.spec.weight_names
        if len(self.data.classes) > 2:
            terms = [f"{term} ({label})" for term in terms for label in self.data.classes]

        def steps(name: str, trace: Trace) -> Run:
            kept, thetas = trace.steps, self.spec.in_user_units(trace.theta)
            weights = list(zip(terms, thetas.reshape(len(kept), -1).T, strict=True))
            return Run(name, kept, trace.loss[kept], trace.gradient_norm[kept], weights)

        return [steps(run.name, run.trace) for run in self.drawn]

    @property
    def findings(self) -> list[Finding]:
        return self.run.fit.findings

    @lazy
    def estimates(self) -> dict[str, Any]:
        spec, fit = self.spec, self.run.fit
        first = 1 - spec.has_intercept  # Number 0 is always the intercept.
        found = {"weight": dict(enumerate(fit.weights.tolist(), start=first))}
        if fit.weights.ndim == 1 and not why_no_standard_errors(spec, fit):
            errors = [row[2] for row in self.weights().rows]
            found["standard_error"] = dict(enumerate(errors, start=first))
        return found

    def weights(self) -> ResultTable:
        return weights_table(self.spec, self.run.fit)

    @np.errstate(over="ignore")
    def predict(self, rows: Rows) -> Prediction:
        eta = self.spec.eta(rows.X, self.run.fit.weights[None])[0]
        h = self.spec.family.mean(eta)
        if len(self.data.classes) == 2:
            return Prediction(1 * (eta > logit(self.threshold)), np.column_stack([1 - h, h]))
        return Prediction.likeliest(h) if self.data.classes else Prediction(h)

    def plain_program(self) -> PlainProgram | None:
        return glm_program(self.spec, self.run)

    def recipe(self) -> Recipe:
        return glm_recipe(self.spec, self.run, self.drawn, self.threshold)

    def refit(self, data: Dataset) -> "FittedGLM":
        settings, run = self.spec.settings, self.run
        if isinstance(settings, FamilySettings):  # fewer rows might suggest another
            settings = settings.with_values(family=self.spec.family_id)
        spec = Specification(data, settings)
        return replace(self, data=data, spec=spec, run=spec.run_from(run.start, run.solver, 0, ""))


def solved(spec: Specification) -> FittedGLM:
    """Run the chosen solver once, and return its fit."""
    run = spec.run()
    subject = _("{solver}, at its last step ({steps:,})").format(
        solver=run.name, steps=run.trace.n_steps
    )
    return FittedGLM.of(spec, run, subject if run.fit.rule else spec.optimum_name, [run])


def fit_by_solver(data: Dataset, settings: FitSettings) -> FittedGLM:
    """Fit the data with the solver that the settings choose."""
    return solved(Specification(data, settings))


def fit_for_draft(data: Dataset, settings: FitSettings, must_be_exact: bool) -> FittedGLM:
    """Return the fit of `fit_by_solver`, in fewer operations if possible."""
    spec = Specification(data, settings)
    solver, may_jump = spec.solver(), isinstance(spec.family, Gaussian) or not must_be_exact
    if may_jump and (fit := fit_by_jumps(spec.problem, solver, spec.start)):
        if must_be_exact and fit.rule:  # The sentence about the last step depends on the findings.
            end = spec.objective.at(fit.trace.theta[-1])
            findings = spec.problem.diagnose(fit.trace, fit.rule, end, solver.tolerance)
            fit = replace(fit, findings=findings)
        run = GLMRun("", solver, spec.start, fit)
        return FittedGLM.of(spec, run, "", [run])
    return solved(spec)


def by_hand(data: Dataset, settings: FitSettings) -> Specification:
    """Return the model that two handles can set: a line, a sigmoid, or a boundary in the plane."""
    whole = Specification(data, settings.with_values(test=0.0))
    return whole.as_drawn(2 if data.classes and whole.window.has_two_axes else 1)


def fit_for_hand(data: Dataset, settings: FitSettings) -> FittedGLM:
    """Return the fit that a fit by hand moves to: the optimum or, if there is none, a good fit."""
    spec, subject = by_hand(data, settings), _("the fit in the last frame, and not your own")
    if spec.has_optimum:
        return FittedGLM.of(spec, spec.best, subject)
    spec = spec.gently_penalized
    return FittedGLM.of(spec, spec.run_from(None, ROUGH_SOLVER, 0, ""), subject)
