"""The job that computes a draft. A worker imports this module, so it must not use the scheduler."""

from chalkfit.data.uploads.upload import Upload
from chalkfit.drafts import DraftRequest, draft
from chalkfit.player.packing import pack
from chalkfit.settings.page import Settings


def draft_packed(settings: Settings, upload: Upload | None, focus: DraftRequest) -> str:
    """Compute only the frame that is on the screen, and pack it."""
    return pack(draft(settings, upload, focus))
