import pytest

from chalkfit.data.cache import SHARED_CACHE
from chalkfit.data.uploads.upload import Upload
from chalkfit.server.results import packed_result_of
from devtools.scenes import settings_at


@pytest.mark.parametrize("page", ["gda", "naive-bayes", "multiclass", "logistic"])
def test_nothing_from_an_upload_enters_the_shared_cache(page):
    rows = "".join(f"{i % 7}.5,{i % 11}.5,{'abc'[i % 3]}\n" for i in range(60))
    upload = Upload.read("mine.csv", f"u,v,y\n{rows}".encode(), {})
    before = set(SHARED_CACHE.entries)
    settings = settings_at(f"{page}?data={upload.id}")
    assert packed_result_of(settings, upload) is packed_result_of(settings, upload)
    assert packed_result_of(settings, upload).result.fitted.score.table.rows
    assert set(SHARED_CACHE.entries) == before
