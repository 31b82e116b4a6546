"""The pages of GDA and naive Bayes, compared with scikit-learn and with textbook numbers."""

from pathlib import Path

import numpy as np
import pytest
from sklearn import naive_bayes
from sklearn.feature_extraction.text import CountVectorizer

from algorithms import NaiveBayes
from chalkfit.data.builtin.catalog import built_in
from chalkfit.data.preparing.pipeline import prepared
from chalkfit.data.preparing.sampling import held_out
from chalkfit.data.preparing.word_counts import words_in
from chalkfit.data.uploads.upload import Upload
from chalkfit.drawing.frames import in_frame
from chalkfit.models.result_table import Written
from chalkfit.topics.gda.duel import verdict
from devtools.scenes import facts_of, scene_of, settings_at

TEN = "&features=0_1_2_3_4_5_6_7_8_9"


def data_at(address):
    settings = settings_at(address)
    return prepared(built_in(settings.data), settings)


def sample(name):
    return Upload.read(name, (Path(__file__).parents[1] / "files" / name).read_bytes(), {})


def test_gdas_posterior_is_a_sigmoid_under_every_prior():
    assert scene_of("gda?view=bayes&data=blobs").facts["gap"] < 1e-13


def test_gda_wins_on_small_gaussian_samples_unless_its_rival_is_penalized():
    plain = scene_of("gda?view=duel&data=gaussian" + TEN).facts
    winners = dict(zip(plain["rows"].frames, plain["winner"].frames, strict=True))
    assert (winners[60], winners[500]) == ("gda", "draw")
    held = facts_of("gda?view=duel&data=gaussian&l2=0.03&step=2" + TEN)
    assert (held["rows"], held["winner"] != "gda") == (60, True)


@pytest.mark.parametrize("name", ["outliers", "skewed"])
def test_logistic_regression_is_more_robust(name):
    found = facts_of(f"gda?view=duel&data={name}&step=5")
    assert found["winner"] == "logistic"
    assert found["gda_error"] > 1.5 * found["logistic_error"]


def test_a_gap_within_the_noise_is_a_draw():
    assert verdict(np.array([[0.1, 0.3], [0.3, 0.15], [0.2, 0.2]])) == "draw"


def test_generated_points_follow_the_fitted_gaussians():
    data, panel = data_at("gda"), scene_of("gda?view=draw").panels[0]
    good = in_frame(panel.traces[-1], -1)
    assert np.mean(good["y"]) == pytest.approx(data.X[data.y == 1, 1].mean(), abs=0.35)
    assert np.corrcoef(good["x"], good["y"])[0, 1] > 0.3


@pytest.mark.parametrize("options", [(0, 1), (1, 0)])
def test_the_played_product_is_the_models_own(options):
    data = data_at("naive-bayes")
    expected = (
        NaiveBayes(*options).fit(data.frame, data.index).predict_joint_log_proba(data.frame[4:5])
    )
    found = scene_of("naive-bayes?row=5&alpha={}&ddof={}".format(*options)).facts["product"]
    assert found == pytest.approx(np.exp(expected[0]))


@pytest.mark.parametrize("name", ["mail", "mail-zh"])
@pytest.mark.parametrize(
    ("events", "model"),
    [("bernoulli", naive_bayes.BernoulliNB), ("multinomial", naive_bayes.MultinomialNB)],
)
def test_the_words_evidence_adds_up_to_scikit_learns_answer(name, events, model):
    message = "free free lunch after the meeting, click the link to the report of our class"
    message += " 明天免费吃午饭 zzz"
    address = f"naive-bayes?view=text&data={name}&events={events}&message={message}"
    data, found = data_at(address), scene_of(address).facts
    words, training = CountVectorizer(analyzer=words_in), ~held_out(data, 0.25, 0)
    X = words.fit_transform(data.frame.iloc[:, 0])
    peer = model().fit(X[training], data.y[training])
    assert found["posterior"] == pytest.approx(peer.predict_proba(words.transform([message]))[0, 1])
    assert found["accuracy"] == peer.score(X[~training], data.y[~training]) > 0.8
    assert found["skipped"] == len(set(words_in(message)) - set(words.vocabulary_))


def test_chinese_is_cut_into_pairs_of_characters():
    assert words_in("免费领取iPhone１５，快!") == ["免费", "费领", "领取", "iphone15", "快"]


def test_a_dictionary_word_unseen_in_training_gives_zero_over_zero_until_smoothed():
    data = data_at("naive-bayes?view=text&data=mail")
    tested, messages = held_out(data, 0.25, 0), data.frame.iloc[:, 0]
    word = min(
        set(words_in(" ".join(messages[tested]))) - set(words_in(" ".join(messages[~tested])))
    )
    settings = settings_at(f"naive-bayes?view=text&data=mail&alpha=0&message=free {word}")
    [notice] = scene_of(settings).notices
    assert notice.finding.kind == "zero_over_zero"
    assert scene_of(settings.changed(**notice.remedies[0].changes)).facts["posterior"] > 0.5


def test_copies_multiply_a_features_log_odds():
    found, prior = scene_of("naive-bayes?view=copies&copied=3").facts, np.log(38 / 42)
    once, five = (np.log(p / (1 - p)) for p in found["posterior"].frames[0:5:4])
    assert five > once > 0
    assert min(abs(five - s * prior - 5 * (once - s * prior)) for s in (1, -1)) < 1e-9


@pytest.mark.parametrize(
    ("address", "file", "kind"),
    [
        ("gda?covariance=per_class", "one-member-class.csv", "singular_covariance"),
        ("gda?view=bayes&covariance=diagonal", "nb-zero-variance.csv", "singular_covariance"),
        ("naive-bayes", "nb-zero-variance.csv", "zero_variance"),
        ("naive-bayes", "one-member-class.csv", "zero_variance"),
        ("naive-bayes?case=0_-1", "unseen-category.csv", "skipped"),
        ("naive-bayes?case=1", "unseen-category.csv", "skipped"),
    ],
)
def test_bad_input_is_named_and_still_gives_a_picture(check, address, file, kind):
    scene = scene_of(address, sample(file))
    check(scene)
    assert next(n for n in scene.notices if not n.on_the_file).finding.kind == kind


def test_a_missing_category_is_not_a_category():
    scene = scene_of("naive-bayes?data=penguins&features=6&alpha=0&row=4")
    half = Written(0.5, "73/146 = 0.5")
    assert [row[1:3] for row in scene.tables[0].rows] == [["female", half], ["male", half]]
    assert scene.notices[0].finding.kind == "skipped"
