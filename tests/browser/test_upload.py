import numpy as np
from playwright.sync_api import expect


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
