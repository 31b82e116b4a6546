import numpy as np
from playwright.sync_api import expect

from devtools.server import serving


def table(names, labels=("no", "yes"), rows=40):
    rng = np.random.default_rng(0)
    lines = [
        f"{rng.normal(i % 2):.2f},{rng.normal():.2f},{labels[i % len(labels)]}" for i in range(rows)
    ]
    return "\n".join([",".join(names), *lines])


def test_an_upload_reaches_the_pages_and_survives_a_bad_file(visit):
    user = visit("data")
    user.upload("瓜.csv", (table(["密度", "含糖率", "好瓜"], "否是") + "\n,1,是").encode("gbk"))
    user.sees("41 rows, 3 columns")
    user.sees("Dropped 1 of 41 rows")
    user.upload("empty.csv", b"\n\n")
    user.sees("The file is empty")
    user.upload("photo.csv", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    user.sees("“photo.csv” was not loaded")
    user.sees("41 rows, 3 columns")
    user.go("Logistic")
    user.sees("converged")
    expect(user.player.locator(".xtitle").first).to_have_text("密度")


def test_two_sessions_keep_their_own_files_of_one_name(visit):
    first, second = visit("data"), visit("data")
    first.upload("same.csv", table(["mine", "b", "y"]))
    second.upload("same.csv", table(["yours", "b", "y"]))
    for user, name in ((first, "mine"), (second, "yours")):
        user.go("GDA")
        expect(user.player.locator(".xtitle").first).to_have_text(name)
    second.open(first.page.url.removeprefix(first.url + "/"))
    second.sees("an uploaded file that this session does not have")


def test_names_and_labels_stay_literal_everywhere(visit):
    names, labels = (
        ["<b>x</b>", "$x_1$ %{x}", "![a](b.png)"],
        ["=1+1", ":red[a] www.a.bc", "<i>c</i>"],
    )
    user = visit("data")
    user.upload("![a](b.png).csv", table(names, labels, 60))
    for page in ("Data", "Logistic", "GDA", "Naive Bayes", "Multiclass"):
        user.go(page)
        if page != "Data":
            user.page.get_by_role("tab", name="Statistics").click()
            user.sees("How well it predicts")
            user.page.get_by_role("tab", name="Predict").click()
            user.sees("predicted ![a](b.png)")
        shown = user.page.get_by_test_id("stMain").text_content().replace("\u2060", "")
        assert all(text in shown for text in (*names[:2], labels[2])), page
        assert (
            user.page.locator(
                "[data-testid=stMain] :is(img, a[href*='a.bc'], label .katex)"
            ).count()
            == 0
        )


def test_downloads_and_a_second_file(visit):
    user = visit("linear")
    user.page.get_by_role("tab", name="Export").click()
    assert user.download(lambda: user.press("Every step (CSV)")).startswith(
        "\ufeffrun,step,loss".encode()
    )
    user.page.locator(".cf-plot").first.hover()
    for name, start in (("PNG", b"\x89PNG"), ("SVG", b"<svg")):
        assert user.download(user.player.locator(f"[data-title={name}]").first.click).startswith(
            start
        )
    user.page.get_by_role("tab", name="Predict").click()
    file = {
        "name": "new.csv",
        "mimeType": "text/csv",
        "buffer": "note,area (100 m²)\nmine,1\n".encode(),
    }
    user.page.locator("input[type=file]").set_input_files(file)
    user.sees("113.75")


def test_an_override_mends_a_file_that_could_not_be_read(visit):
    user = visit("data")
    user.upload("odd.txt", "a b\tc\n1 2\tx\n3 5 z\n4 4\tz\n")
    user.sees("Row 3 has 1 cells")
    user.choose("Separator", "spaces")
    user.sees("3 rows, 3 columns")


def test_an_upload_lost_to_a_restart_is_reported(visit):
    with serving() as first:
        user = visit("data", first.url)
        user.upload("mine.csv", table(["a", "b", "y"]))
        user.go("GDA")
    with serving(port=first.port):
        user.sees("an uploaded file that this session does not have")
        user.page.close()
    user.faults.clear()  # the browser logs its failed attempts to reconnect
