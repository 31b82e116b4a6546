"""Record the README's animation from the real app: a fit, and then a dragged point."""

import io

from PIL import Image

from .browser import chromium
from .server import ROOT, serving

#: Where the first point of the last class is on the screen.
POINT = """plot => {
  const { x, y } = plot.data.findLast((trace) => trace.meta?.drag === "move");
  const { xaxis, yaxis } = plot._fullLayout, box = plot.getBoundingClientRect();
  return [box.left + xaxis._offset + xaxis.c2p(x[0]), box.top + yaxis._offset + yaxis.c2p(y[0])];
}"""


def main() -> None:
    """Each frame is taken at rest, so the recording does not depend on the machine's speed."""
    frames: list[Image.Image] = []
    with serving() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})

        def take() -> None:
            page.wait_for_timeout(500)
            picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            frames.append(picture.resize((960, 540), Image.Resampling.LANCZOS))

        page.goto(f"{server.url}/logistic?data=blobs&size=60&start=-2_3")
        count = int(page.locator("[data-player][data-step]").get_attribute("data-steps") or 1)
        for frame in [*range(12), *range(12, count - 1, 6), count - 1]:
            page.locator(".cf-scrubber").fill(str(frame))
            take()
        plot = page.locator(".cf-plot").first
        x, y = plot.evaluate(POINT)
        left, bottom = plot.evaluate(
            "p => (({left, bottom}) => [left, bottom])(p.getBoundingClientRect())"
        )
        page.mouse.move(x, y)
        page.mouse.down()
        for share in (step / 12 for step in range(1, 13)):
            page.mouse.move(x + share * (left + 90 - x), y + share * (bottom - 80 - y))
            take()
    palette = frames[len(frames) // 2].quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (one.quantize(palette=palette, dither=Image.Dither.NONE) for one in frames)
    pace = [900, *[180] * (len(rest) - 1), 1800]
    first.save(ROOT / "docs/playing.gif", save_all=True, append_images=rest, duration=pace, loop=0)


if __name__ == "__main__":
    main()
