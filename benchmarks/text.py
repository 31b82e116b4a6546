"""The spam filter on 50,000 messages with a dictionary of 50,000 words, in a process of its own."""

import resource
import subprocess
import sys

import numpy as np

from chalkfit.data.uploads.upload import Upload
from devtools.scenes import scene_of

from .report import row

MESSAGES = WORDS = 50_000


def measure() -> None:
    """Print the dictionary's size, and this process's peak memory in MB."""
    rng = np.random.default_rng(0)
    lines = (
        f"{'ab'[i % 2]}," + " ".join(f"w{w}" for w in rng.integers(WORDS, size=60))
        for i in range(MESSAGES)
    )
    upload = Upload.read("mail.csv", "\n".join(["label,message", *lines]).encode(), {})
    sizes = [
        scene_of(f"naive-bayes?view=text&events={e}", upload).facts["words"]
        for e in ("bernoulli", "multinomial")
    ]
    print(
        min(sizes),
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        / (2**20 if sys.platform == "darwin" else 2**10),
    )


def run() -> None:
    """From the file's bytes to the scene, for both models."""
    words, peak = map(
        float, subprocess.check_output([sys.executable, "-m", __name__], text=True).split()
    )
    dense = f"{MESSAGES * words * 8 / 2**30:.0f} GB as a dense matrix"
    row(
        f"Spam filter, {MESSAGES:,} messages, {words:,.0f} words",
        f"{peak:.0f} MB at the peak",
        dense,
        "1 GB",
        peak < 1024,
    )


if __name__ == "__main__":
    measure()
