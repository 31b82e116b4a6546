"""One browser's entries."""

import gc

from chalkfit.data.uploads.upload import Upload
from chalkfit.server import uploads

CONTENT = b"x,y\n1,2\n2,5\n3,5\n4,9\n"


def test_a_tab_keeps_its_file_when_another_with_the_same_file_renamed_is_closed():
    first = uploads.register("secret", Upload.read("a.csv", CONTENT, {}))
    uploads.register("secret", Upload.read("b.csv", CONTENT, {}))
    gc.collect()
    assert uploads.find("secret", first.id) is first
    assert uploads.find("another secret", first.id) is None
