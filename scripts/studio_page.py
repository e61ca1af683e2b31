"""Starts `spate studio` in a folder, and opens its page in Debian's Chromium."""

import contextlib
import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

PATIENCE_MS = 120_000


@contextlib.contextmanager
def studio(spate: str, folder: Path, *options: str, **variables: str) -> Iterator[str]:
    """Gives the address that the studio prints. It must end in good order when told to."""
    command = [spate, "studio", "--port", "0", *options]
    with subprocess.Popen(
        command, cwd=folder, env=os.environ | variables, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stdout is not None
            word, address = server.stdout.readline().split()
            assert word == "ready"
            yield address
        finally:
            server.terminate()
    assert server.returncode == 0, server.returncode


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def new_page(browser: Browser, width: int, height: int) -> Page:
    """A page with storage of its own."""
    page = browser.new_context(viewport={"width": width, "height": height}).new_page()
    page.set_default_timeout(PATIENCE_MS)
    return page
