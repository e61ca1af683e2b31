"""Takes the README's picture of the studio. Usage: picture_studio.py"""

import tempfile
from pathlib import Path

from playwright.sync_api import expect
from studio_page import chromium, new_page, studio

ROOT = Path(__file__).resolve().parent.parent

with (
    tempfile.TemporaryDirectory() as folder,
    studio(str(ROOT / "scripts/spate"), Path(folder), "shop") as address,
    chromium() as browser,
):
    page = new_page(browser, 1280, 800)
    page.goto(address)
    expect(page.locator("#sample")).to_contain_text("items[].sku")
    page.click("#save")
    expect(page.locator("#saved")).to_have_text("Saved")
    page.mouse.move(0, 0)
    page.screenshot(path=ROOT / "docs/pictures/studio.png")
