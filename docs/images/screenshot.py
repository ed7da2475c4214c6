"""Turn a page written by `bioee view` into the README's picture.

python docs/images/screenshot.py page.html
"""

import argparse
import io
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

MAX_BYTES = 200_000
MAX_HEIGHT = 1200


def screenshot(page_path: Path, width: int, scale: float) -> bytes:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(
            viewport={"width": width, "height": MAX_HEIGHT}, device_scale_factor=scale
        )
        page.goto(page_path.resolve().as_uri())
        page.add_style_tag(content=":root { scrollbar-gutter: auto }")
        page.wait_for_selector("svg")
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        if page.evaluate("document.body.offsetHeight") > MAX_HEIGHT:
            raise SystemExit(f"the page is over {MAX_HEIGHT} pixels tall: show fewer sentences")
        return page.locator("body").screenshot()


def with_palette(png: bytes) -> bytes:
    """The picture in 256 colours, which looks the same and is far smaller."""
    image = Image.open(io.BytesIO(png)).convert("RGB")
    smaller = io.BytesIO()
    image.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1).save(smaller, "PNG", optimize=True)
    return smaller.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=Path(__file__).with_name("view.png"))
    parser.add_argument("--width", type=int, default=1000, help="in CSS pixels")
    parser.add_argument("--scale", type=float, default=2, help="image pixels per CSS pixel")
    options = parser.parse_args()
    image = with_palette(screenshot(options.page, options.width, options.scale))
    if len(image) > MAX_BYTES:
        raise SystemExit(f"{len(image):,} bytes is over {MAX_BYTES:,}: lower --scale")
    options.output.write_bytes(image)
    print(f"{options.output}: {len(image):,} bytes")


if __name__ == "__main__":
    main()
