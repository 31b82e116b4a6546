"""Generators of synthetic data.

Each takes a random generator, the number of rows m, and a noise level, for which 1 is the default.
The last column of the result is the target.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.random import Generator

from algorithms.arrays import Array, Indices
from chalkfit.i18n import N_
from chalkfit.i18n.formatting import subscript

SQUARE_FEET = 10.7639


def houses(rng: Generator, m: int, noise: float) -> pd.DataFrame:
    """Return houses with price = 20 + 0.8 area + 5 rooms + noise.

    The area is given in three units, to show why scaling matters.
    """
    area = rng.uniform(50, 200, m).round()
    rooms = np.clip((area / 45 + rng.normal(0.3, 0.9, m)).round(), 1, 6)
    price = 20 + 0.8 * area + 5 * rooms + rng.normal(0, 12 * noise, m)
    return pd.DataFrame(
        {
            N_("area (100 m²)"): area / 100,
            N_("rooms"): rooms,
            N_("area (m²)"): area,
            N_("area (ft²)"): area * SQUARE_FEET,
            N_("price (thousands)"): price.round(1),
        }
    )


def labeled(
    points: Array, index: Indices, classes: Sequence[str] = ("A", "B"), names: Sequence[str] = ()
) -> pd.DataFrame:
    """Return a table of points, with each point's class in the last column."""
    names = names or [*(f"x{subscript(j + 1)}" for j in range(points.shape[1])), N_("class")]
    columns = [*points.round(3).T, np.array(classes)[index]]
    return pd.DataFrame(dict(zip(names, columns, strict=True)))


def gaussian_clusters(
    rng: Generator, m: int, centers: Array, sigma: float
) -> tuple[Array, Indices]:
    """Return points in round clusters of equal size, and the index of each point's cluster."""
    index = np.arange(m) % len(centers)
    return centers[index] + rng.normal(0, sigma, (m, centers.shape[1])), index


def blobs(rng: Generator, m: int, noise: float) -> pd.DataFrame:
    """Return two overlapping Gaussian classes, with means ±(0.8, 0.5)."""
    return labeled(*gaussian_clusters(rng, m, np.array([[-0.8, -0.5], [0.8, 0.5]]), noise))


def separable(rng: Generator, m: int, noise: float) -> pd.DataFrame:
    """Return the two blobs, with each point moved to its own class's side of a gap."""
    points, index = gaussian_clusters(rng, m, np.array([[-0.8, -0.5], [0.8, 0.5]]), noise)
    across = np.array([0.8, 0.5]) / np.hypot(0.8, 0.5)
    depth = points @ across
    return labeled(points + np.outer((2 * index - 1) * (abs(depth) + 0.6) - depth, across), index)


def moons(rng: Generator, m: int, noise: float) -> pd.DataFrame:
    """Return two interlocking half circles."""
    index, angle = np.arange(m) % 2, rng.uniform(0, np.pi, m)
    upper = np.column_stack([np.cos(angle) - 0.5, np.sin(angle) - 0.25])
    return labeled(upper * (1 - 2 * index)[:, None] + rng.normal(0, 0.25 * noise, (m, 2)), index)


def circles(rng: Generator, m: int, noise: float) -> pd.DataFrame:
    """Return one class inside a ring of the other."""
    index, angle = np.arange(m) % 2, rng.uniform(0, 2 * np.pi, m)
    ring = np.column_stack([np.cos(angle), np.sin(angle)]) * np.where(index, 0.5, 1.3)[:, None]
    return labeled(ring + rng.normal(0, 0.22 * noise, (m, 2)), index)


#: The corners are in clockwise order, so the first and the third lie on a diagonal.
CORNERS = np.array([[-2.0, 2], [2, 2], [2, -2], [-2, -2]])


def xor(rng: Generator, m: int, noise: float) -> pd.DataFrame:
    """Return four clusters, of which opposite corners share a class."""
    points, index = gaussian_clusters(rng, m, CORNERS / 2, 0.55 * noise)
    return labeled(points, index % 2)


def grades(rng: Generator, m: int, noise: float) -> pd.DataFrame:
    """Return four grades of melon, one in each corner."""
    names = N_("sweetness (score)"), N_("ripeness (score)"), N_("grade")
    return labeled(
        *gaussian_clusters(rng, m, CORNERS, 0.7 * noise), ("C1", "C2", "C3", "C4"), names
    )


def wave(rng: Generator, m: int, noise: float) -> pd.DataFrame:
    """Return a curve on which a line underfits and a polynomial of high degree overfits."""
    x = rng.uniform(-1, 1, m).round(3)
    return pd.DataFrame({"x": x, "y": (np.sin(np.pi * x) + rng.normal(0, 0.3 * noise, m)).round(3)})


def bumps(rng: Generator, m: int, noise: float) -> pd.DataFrame:
    """Return a sine curve on a slope, with enough rows to hold some out."""
    x = rng.uniform(-1, 1, m).round(3)
    y = np.sin(4 * x) + x / 2 + rng.normal(0, 0.35 * noise, m)
    return pd.DataFrame({"x": x, "y": y.round(3)})


def rotten(rng: Generator, m: int, noise: float) -> pd.DataFrame:
    """Return two classes that overlap so much that a rare one is easily missed."""
    points, index = gaussian_clusters(rng, m, np.array([[4.0, 4], [5.1, 4.8]]), 0.95 * noise)
    names = N_("softness (score)"), N_("smell (score)"), N_("state")
    return labeled(points, index, (N_("fine"), N_("rotten")), names)


def sales(rng: Generator, m: int, noise: float) -> pd.DataFrame:
    """Return Poisson counts. A noise level above 1 makes the rate itself vary."""
    sun = rng.uniform(0, 3, m).round(2)
    rate = np.exp(0.5 + 0.7 * sun)
    counts = rng.poisson(rate * np.exp(rng.normal(0, 0.4 * max(noise - 1, 0), m)))
    calmed = (rate + min(noise, 1) * (counts - rate)).round()
    return pd.DataFrame({N_("sunshine (hours)"): sun, N_("melons sold"): calmed})


def exams(rng: Generator, m: int, noise: float) -> pd.DataFrame:
    """Return one feature and two classes, so that a picture can show the loss over all weights."""
    hours = rng.uniform(0, 3, m).round(2)
    passed = 2 * hours - 3 + noise * rng.logistic(size=m) > 0
    result = np.where(passed, N_("pass"), N_("fail"))
    return pd.DataFrame({N_("study (hours a day)"): hours, N_("result"): result})


def far_points(rng: Generator, m: int, noise: float) -> pd.DataFrame:
    """Return classes at ±1.5 on a line, with one row in eleven far out on its correct side."""
    points, index = gaussian_clusters(rng, m, np.array([[-1.5], [1.5]]), 0.8 * noise)
    far = np.arange(m) >= m - m // 11
    points[far], index[far] = rng.normal(20, 0.3, (far.sum(), 1)), 1
    return labeled(points, index)


def gaussian_pair(rng: Generator, m: int, noise: float) -> pd.DataFrame:
    """Return classes that meet GDA's assumptions.

    Their means are 3 apart in the first feature, and the other nine features are noise.
    """
    return labeled(*gaussian_clusters(rng, m, np.outer([-1.5, 1.5], np.eye(10)[0]), noise))


def skewed_pair(rng: Generator, m: int, noise: float) -> pd.DataFrame:
    """Return two classes with log-normal features: the exponential of `gaussian_pair`."""
    points, index = gaussian_clusters(rng, m, np.outer([-1.5, 1.5], np.eye(10)[0]), noise)
    return labeled(np.exp(points), index)


def outlier_pair(rng: Generator, m: int, noise: float) -> pd.DataFrame:
    """Return `gaussian_pair` with a tenth of the rows moved to (20, 0), on their correct side."""
    points, index = gaussian_clusters(rng, m, np.outer([-1.5, 1.5], np.eye(10)[0]), noise)
    points[np.arange(m) % 10 == 1, 0] += 18.5
    return labeled(points, index)


def word_counts(rng: Generator, m: int, noise: float) -> pd.DataFrame:
    """Return how often six words occur in each message. Noise makes the two classes more alike."""
    words = [N_("free"), N_("money"), N_("prize"), N_("today"), N_("meeting"), N_("report")]
    rates = np.array([[0.1, 0.2, 0, 0.8, 1.4, 1.0], [1.6, 1.1, 0.9, 0.8, 0.1, 0]])
    is_spam = 1 * (np.arange(m) % 5 < 2)
    counts = rng.poisson(rates[is_spam] + 0.05 * noise)
    labels = np.array([N_("ham"), N_("spam")])[is_spam]
    return pd.DataFrame(counts, columns=words).assign(**{N_("class"): labels})
