"""The examples in docs/architecture.md, each pasted into the one file that it names."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]

USE = """
import chalkfit
import statsmodels.api as sm
from numpy.testing import assert_allclose
from streamlit.testing.v1 import AppTest

from algorithms import LogisticRegression
from chalkfit.courses.built_in import built_in
from chalkfit.courses.facts import Facts
from chalkfit.courses.slides import reveal
from chalkfit.topics.catalog import compute
from chalkfit.export.script import data_table, script
from devtools.scenes import result_of, scene_of
from tests.courses import test_path
from tests.scenes import check_scene

for address in (
    "linear?view=residuals",
    "glm?family=binomial",
    "glm?view=fit&family=binomial&solver=nesterov",
    "optimizers?data=sales&family=binomial&runners=gd_nesterov",
    "linear?solver=nesterov",
    "logistic?data=stripes&solver=nesterov",
    "gda?data=stripes",
):
    check_scene(scene_of(address), plotly=True)

data = result_of("linear").data
line = sm.OLS(data.y, sm.add_constant(data.X)).fit()
[dots] = scene_of("linear?view=residuals").panels[0].traces
assert_allclose(dots["y"].frames[-1], line.resid, atol=1e-3)
assert_allclose(chalkfit.view("linear?view=residuals").weights["standard error"], line.bse)
page = AppTest.from_string('''
from chalkfit.live.tab_state import TabState, address_in
from chalkfit.topics.linear import TOPIC
from chalkfit.ui.results.page import show
from chalkfit.ui.session.state import new_session
new_session(TabState(address_in("linear?view=residuals")))
show(TOPIC)
''', default_timeout=60)
assert not page.run().exception
assert "Residuals" in page.segmented_control[0].options
assert [box.label for box in page.sidebar.selectbox] == ["Data", "Solver"]
assert scene_of("linear?view=residuals").dials[0]["label"] == "Learning rate α"

link = "glm?view=fit&family=binomial&solver=nesterov"
data, recipe, ran = result_of(link).data, result_of(link).fitted.recipe(), {}
counts = list(zip(data.y, 30 - data.y))
truth = sm.GLM(counts, sm.add_constant(data.X), sm.families.Binomial()).fit()
assert_allclose(chalkfit.view(link).weights.iloc[:, :2].T, [truth.params, truth.bse], rtol=1e-5)
data_table(recipe, data.classes).to_csv("chalkfit-data.csv", index=False)
exec(script(recipe, data.classes), ran)
assert_allclose(ran["model"].coef_, truth.params[1:], rtol=1e-5)
assert LogisticRegression("nesterov").fit(data.X, data.y > 5).trace_.stop == "converged"
for link in ("linear?solver=nesterov", "glm?view=fit&family=binomial"):
    assert result_of(link).fitted.plain_program() is None

lesson = built_in().lesson("one-step")
test_path.test_each_chapter_names_its_sections_asks_for_predictions_and_ends_in_practice()
test_path.test_no_term_is_used_before_it_is_introduced()
assert "Confirmed" in reveal(Facts(built_in(), lesson, compute), live=True)["verdict"]
"""


def test_a_view_a_family_a_rule_a_data_set_and_a_lesson_each_take_one_place(tmp_path):
    for folder in ("algorithms", "chalkfit", "devtools", "pages", "sample_data", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("vendor"))
    manual = (ROOT / "docs/architecture.md").read_text("utf-8")
    examples = re.findall(r"```(?:py|toml)\n# (\S+)\n(.*?)```", manual, re.S)
    assert len(dict(examples)) == 5
    for name, code in examples:
        file = tmp_path / name
        old = file.read_text("utf-8") if file.exists() else ""
        file.write_text(f"{code}\n{old}" if name.endswith(".toml") else f"{old}\n\n{code}", "utf-8")
    [(name, old, new)] = re.findall(r"```diff\n# (\S+)\n-(.*)\n\+(.*)\n```", manual)
    (tmp_path / name).write_text((tmp_path / name).read_text("utf-8").replace(old, new), "utf-8")
    ran = subprocess.run([sys.executable, "-c", USE], cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
