import pytest


def test_dragging_the_probe_reads_bayes_rule_there(visit):
    user = visit("gda?view=bayes&data=blobs")
    user.drag(0, user.marks(0, "probe")[0], (2, 2))
    user.until(
        lambda: (
            [float(v) for v in user.query.get("probe", "0_0").split("_")]
            == pytest.approx([2, 2], abs=0.05)
        )
    )


def test_a_typed_chinese_message_is_filtered(visit):
    user = visit("naive-bayes")
    user.choose("Data", "Chinese mail")
    box = user.page.get_by_role("textbox", name="Type a message")
    box.fill("恭喜中奖，点击领取熊猫")
    box.press("Control+Enter")
    user.sees("“熊猫”")
    user.sees("“spam”, 0.99")


def test_a_typed_case_with_a_new_category(visit):
    user = visit("naive-bayes")
    user.page.get_by_text("Type a case").click()
    user.choose("color", "(a new category)")
    user.sees("never seen in training")
