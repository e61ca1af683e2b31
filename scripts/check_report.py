"""Opens a bench's report.html in Chromium, and holds what is drawn against results.json.

Usage: check_report.py FOLDER [PICTURE.png]. The picture is the excerpt that the README shows.
"""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

BARS = """figures => figures.map(figure => [
    figure.querySelector('figcaption').textContent,
    [...figure.querySelectorAll('.bar')].map(bar => bar.getBoundingClientRect().width)])"""

# What sticks out of its chart, or is not drawn at all.
STRAY = """parts => parts.filter(part => {
    const chart = part.closest('svg').getBoundingClientRect(), box = part.getBoundingClientRect();
    return !(box.width > 0 && box.left >= chart.left - 1 && box.right <= chart.right + 1
        && box.top >= chart.top - 1 && box.bottom <= chart.bottom + 1);
}).map(part => part.outerHTML.slice(0, 200))"""


# Of a page many screens long, a few charts of each kind.
EXCERPT = """() => {
    const wanted = new RegExp(['into Kafka', '^send to',
        '^average rating(,| at .*0/s$)', ': sustained'].join('|'));
    document.querySelectorAll('figure').forEach(figure =>
        wanted.test(figure.querySelector('figcaption').textContent) || figure.remove());
    document.querySelectorAll('.wide, ul, #timelines ~ h2').forEach(part => part.remove());
}"""


def require(holds: bool, what: object) -> None:
    if not holds:
        sys.exit(f"error: {what}")


def check(page: Page, figures: list[dict[str, Any]]) -> None:
    bars = dict(page.eval_on_selector_all("#throughput figure", BARS))
    for figure in figures:
        if figure["unit"] == "events_per_second" and ".against" not in figure["id"]:
            require(figure["title"] in page.inner_text("#throughput"), f"{figure['id']} has no bar")
            if "ratio" in figure:
                widths = bars[figure["title"]]
                off = abs(widths[0] - figure["ratio"] * widths[1]) / max(1, figure["ratio"])
                require(off < 1.5, f"the bars of {figure['id']} are not to scale: {widths}")
    for section, charts in (("latency", 1), ("timeline", 2)):
        wanted = charts * sum(section in figure for figure in figures)
        drawn = page.locator(f"section[id^={section}] svg").count()
        require(drawn == wanted > 0, f"{drawn} {section} charts, not {wanted}")
    stray = page.eval_on_selector_all("svg polyline, svg text", STRAY)
    require(not stray, stray)
    page.set_viewport_size({"width": 400, "height": 800})
    require(page.evaluate("document.documentElement.scrollWidth") <= 400, "too wide for a phone")


def main(folder: Path, picture: str | None) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1140, "height": 900})
        requests: list[str] = []
        complaints: list[str] = []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.goto((folder / "report.html").resolve().as_uri())
        check(page, json.loads((folder / "results.json").read_text())["figures"])
        require(len(requests) == 1 and not complaints, [requests, complaints])
        if picture:
            page.set_viewport_size({"width": 1140, "height": 600})
            page.evaluate(EXCERPT)
            page.screenshot(path=picture, full_page=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2] if len(sys.argv) > 2 else None)
