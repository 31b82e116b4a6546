"""The session's copy of the records, when the browser fails to make a write."""

from chalkfit.storage.records import Change, Store


def test_a_failed_write_does_not_hide_a_later_one():
    store = Store()
    store.write([Change("answer", {"given": "1"})])
    store.write([Change("answer", {"given": "2"})])
    store.update({"answer": {"given": "2"}}, done=2, failed=[1])
    assert store.records == {"answer": {"given": "2"}}
    assert store.status("answer") == "kept"


def test_the_next_edit_to_a_record_repeats_the_edit_that_failed():
    store, browser = Store(), {"lesson": {"title": "", "question": ""}}
    store.update(browser, 0, [])
    store.write([Change("lesson", None, {"title": "A"})])
    store.update(browser, 1, [1])
    assert store.status("lesson") == "failed"
    store.write([Change("lesson", None, {"question": "B"})])
    store.pending[0].changes[0].apply(browser)
    store.update(browser, 2, [1])
    assert browser == store.records == {"lesson": {"title": "A", "question": "B"}}
    assert not store.failed
