"""The examples in docs/architecture.md, each pasted into the one file that it names."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]

USE = """
import statsmodels.api as sm
from numpy.testing import assert_allclose

from algorithms import LogisticRegression
from chalkfit.data.catalog import built_in
from chalkfit.data.preparing import prepare
from chalkfit.export import statistics
from chalkfit.export.models import train
from chalkfit.export.recipes import recipe_for
from chalkfit.lessons import course
from devtools.scenes import scene_of, settings_at
from tests.scenes.conftest import check_scene

for address in (
    "glm?family=binomial",
    "glm?view=fit&family=binomial&solver=nesterov",
    "optimizers?data=sales&family=binomial&runners=gd_nesterov",
    "linear?solver=nesterov",
    "logistic?data=stripes&solver=nesterov",
    "gda?data=stripes",
):
    check_scene(scene_of(address), plotly=True)

settings = settings_at("glm?view=fit&family=binomial&solver=nesterov")
data = prepare(built_in(settings), settings, settings.need)
trained = train(data, settings)
counts = list(zip(data.y, 30 - data.y))
truth = sm.GLM(counts, sm.add_constant(data.X), sm.families.Binomial()).fit()
table = [row[1:3] for row in statistics.weights_table(trained).rows]
assert_allclose(table, list(zip(truth.params, truth.bse)), rtol=1e-5)

recipe, ran = recipe_for(data, settings, trained), {}
recipe.table.to_csv("chalkfit-data.csv", index=False)
exec(recipe.script, ran)
assert_allclose(ran["model"].coef_, truth.params[1:], rtol=1e-5)

assert LogisticRegression("nesterov").fit(data.X, data.y > 5).trace_.stop == "converged"
lesson = course()[-1]
assert lesson.id == "one-step"
assert lesson.holds(lesson.facts(lambda settings: scene_of(settings).facts))
"""


def test_a_family_a_rule_a_data_set_and_a_lesson_each_take_one_place(tmp_path):
    for folder in ("algorithms", "chalkfit", "devtools", "sample_data", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("static"))
    manual = (ROOT / "docs/architecture.md").read_text("utf-8")
    examples = re.findall(r"```(?:py|toml)\n# (\S+)\n(.*?)```", manual, re.S)
    assert len(dict(examples)) == 4
    for name, code in examples:
        with (tmp_path / name).open("a", encoding="utf-8") as file:
            file.write(f"\n\n{code}")
    ran = subprocess.run([sys.executable, "-c", USE], cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
