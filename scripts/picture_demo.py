"""Runs the demo in a terminal, and saves its last screen as docs/pictures/demo.png.

Needs tmux and Chromium. Run it with: scripts/python scripts/picture_demo.py
"""

import html
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMMAND = "scripts/spate demo"
COLUMNS = 84
LINE_PIXELS = 20
MARGIN_PIXELS = 16
WIDTH_PIXELS = 760


def last_screen(folder: Path) -> list[str]:
    def tmux(*words: str) -> str:
        command = ["tmux", "-f", "/dev/null", "-S", str(folder / "tmux"), *words]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    status = folder / "status"
    session = f"echo '$ {COMMAND}'; {COMMAND}; echo $? > '{status}'; read -r line"
    tmux("new-session", "-d", "-x", str(COLUMNS), "-y", "40", "-c", str(ROOT), session)
    try:
        while not (status.exists() and status.read_text()):
            time.sleep(0.5)
        screen = tmux("capture-pane", "-p").rstrip()
    finally:
        tmux("kill-server")
    if status.read_text().strip() != "0":
        raise SystemExit(f"error: the demo failed:\n{screen}")
    return screen.splitlines()


def photograph(lines: list[str], folder: Path, picture: Path) -> None:
    text = html.escape("\n".join(lines))
    page = folder / "screen.html"
    page.write_text(
        f'<meta charset="utf-8"><body style="margin: {MARGIN_PIXELS}px; background: #1c2128">'
        f"<pre style=\"margin: 0; color: #dde3ea; font: 14px/{LINE_PIXELS}px 'DejaVu Sans Mono',"
        f' monospace">{text}</pre>',
        encoding="utf-8",
    )
    height = len(lines) * LINE_PIXELS + 2 * MARGIN_PIXELS
    subprocess.run(
        [
            "chromium",
            "--headless",
            "--no-sandbox",  # It shows only our own page, and has no sandbox in a container.
            "--disable-background-networking",
            "--hide-scrollbars",
            f"--user-data-dir={folder / 'profile'}",
            f"--window-size={WIDTH_PIXELS},{height}",
            f"--screenshot={picture}",
            page.as_uri(),
        ],
        check=True,
        capture_output=True,
    )


def main() -> None:
    subprocess.run([ROOT / "scripts/spate", "--version"], check=True)  # Builds, off the screen.
    picture = ROOT / "docs/pictures/demo.png"
    picture.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        photograph(last_screen(Path(name)), Path(name), picture)


if __name__ == "__main__":
    main()
