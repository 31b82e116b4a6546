"""The terms that several pages define, with the notation of CS229 and of Zhou's textbook."""

from chalkfit.i18n import N_

from .scene import Term

ROWS = (
    Term(
        "features",
        N_("feature"),
        N_(
            "What is known of one row: its measurements. CS229 writes row i as x⁽ⁱ⁾; Zhou writes "
            "xᵢ, and calls features attributes."
        ),
        "",
        (r"x",),
    ),
    Term(
        "target",
        N_("target"),
        N_("What is to be predicted: a number, or a class. Zhou calls it the label."),
        "",
        (r"y",),
    ),
    Term(
        "rows",
        N_("training rows"),
        N_("How many rows the model learns from. Later CS229 notes write n for it."),
        "",
        (r"m",),
    ),
    Term(
        "misclassified", N_("misclassified"), N_("A row whose predicted class is not its true one.")
    ),
    Term("boundary", N_("boundary"), N_("The places where the predicted class changes.")),
)
OVERFITTING = Term(
    "overfitting",
    N_("overfitting"),
    N_("Learning the noise of the training rows, which does harm on new ones."),
)

WEIGHTS = (
    Term(
        "weights",
        N_("weights"),
        N_(
            "The numbers that a model learns: an intercept, and one for each feature. CS229 "
            "writes θ; Zhou writes w and b, or β for both."
        ),
        "θ",
        (r"\theta",),
    ),
    Term(
        "hypothesis",
        N_("hypothesis"),
        N_("The model's prediction for a row. CS229 writes h(x), and Zhou f(x)."),
        "",
        (r"h",),
    ),
    Term(
        "sigmoid",
        N_("sigmoid"),
        N_(
            "1 / (1 + e⁻ᶻ), which turns any score z into a probability. CS229 writes g(z); Zhou "
            "calls it the logistic function."
        ),
        "",
        (r"\sigma",),
    ),
)
DESCENT = (
    Term(
        "loss",
        N_("loss"),
        N_(
            "How wrong the model is, averaged over the rows; lower is better. CS229 calls J the "
            "cost; Zhou writes E, or ℓ in logistic regression."
        ),
        "J",
        (r"J",),
    ),
    Term(
        "gradient",
        N_("gradient"),
        N_(
            "The direction in which the loss rises fastest. Descent steps the other way, as the "
            "green arrow does. Haloed points add most to it."
        ),
        "∇J",
        (r"\nabla J", r"\nabla"),
    ),
    Term(
        "rate",
        N_("learning rate"),
        N_("How far a step goes, as a multiple of the gradient. CS229 writes α, and Zhou η or γ."),
        "α",
        (r"\alpha",),
    ),
    Term("optimum", N_("optimum"), N_("The weights with the least possible loss."), "", (r"J^*",)),
    Term("excess", N_("excess loss"), N_("How far the loss still is above the least possible.")),
    Term(
        "momentum",
        N_("momentum"),
        N_(
            "The share of the last step that is added to the next one, like the speed of a "
            "rolling ball."
        ),
        "β",
        (r"\beta",),
    ),
    Term(
        "hessian",
        N_("curvature"),
        N_("How quickly the gradient changes: the matrix H of second derivatives, or Hessian."),
        "",
        (r"H",),
    ),
    Term("batch", N_("batch"), N_("The few rows that one step of stochastic descent looks at.")),
    Term(
        "valley",
        N_("valley"),
        N_("A stretch of the landscape that is steep across and gentle along."),
    ),
    Term(
        "penalty",
        N_("penalty"),
        N_(
            "A price on large weights, added to the loss. It is also called regularization, or "
            "ridge."
        ),
        "λ",
        (r"\lambda",),
    ),
    Term(
        "size",
        N_("size"),
        N_("The length of the weights, without the intercept."),
        "",
        (r"\lVert w\rVert",),
    ),
    Term(
        "design",
        N_("normal equations"),
        N_(
            "The equations that set the gradient of squared error to 0. X holds every row's "
            "features, after a column of ones."
        ),
        "",
        (r"X",),
    ),
    Term(
        "likelihood",
        N_("log-likelihood"),
        N_(
            "The log of the probability that the model gives to the data; higher is better. "
            "CS229 writes ℓ, and Zhou ℓ or LL."
        ),
        "ℓ",
        (r"\ell",),
    ),
)
DENSITY = Term(
    "density",
    N_("density"),
    N_("How likely a value is, per unit of its scale. Unlike a probability it can exceed 1."),
    "",
    (r"p(x\mid y=k)", r"p(y\mid x;\theta)"),
)
BAYES = (
    Term(
        "prior",
        N_("prior"),
        N_(
            "A class's probability before the features are seen. CS229 writes φ or p(y), and "
            "Zhou P(c)."
        ),
        "φ",
        (r"\varphi", r"p(y)"),
    ),
    Term(
        "posterior",
        N_("posterior"),
        N_(
            "A class's probability once the features are seen. CS229 writes p(y | x), and Zhou "
            "P(c | x)."
        ),
        "",
        (r"p(y\mid x)", r"p(y=k\mid x)", r"p(y=1\mid x)"),
    ),
    DENSITY,
    Term(
        "rule",
        N_("Bayes' rule"),
        N_(
            "Multiply each class's prior by how likely the features are in it, and divide by the "
            "sum over the classes."
        ),
    ),
)
