def test_flipping_a_bit_changes_the_distances(visit):
    user = visit("multiclass?paper=1&code=zhou")
    user.sees("“C3” wins")
    user.click(0, *user.marks(0, "flip")[4])
    user.sees("column 5 of 5: “C4” wins")
    assert user.query["flips"] == "4"


def test_editing_a_code(visit):
    user = visit("multiclass?view=design&code=ovr")
    user.click(0, *user.marks(0, "cell")[0])
    user.sees("there is no +1 or no −1 in column 1")
    user.click(0, *user.marks(0, "drop")[0])
    user.until(lambda: user.query["matrix"] == "nnn_pnn_npn_nnp")
    user.press("Add a column")
    user.until(lambda: len(user.query["matrix"]) == 19)
    user.page.get_by_text("Type the code").click()
    box = user.page.get_by_role("textbox", name="One line per class")
    box.fill("+ x")
    box.press("Control+Enter")
    user.sees("not “x”")
    assert box.input_value() == "+ x"
