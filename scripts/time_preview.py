"""Times previews of each bundled example, in milliseconds. Usage: time_preview.py"""

import json
import statistics
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Callable
from functools import partial
from pathlib import Path

from studio_page import studio

ROOT = Path(__file__).resolve().parent.parent
SPATE = str(ROOT / "scripts/spate")


def timed(action: Callable[[int], object], times: int) -> list[float]:
    millis = []
    for turn in range(times):
        begun = time.perf_counter()
        action(turn)
        millis.append(1000 * (time.perf_counter() - begun))
    return millis


def in_studio(address: str, text: str, turn: int) -> None:
    body = json.dumps({"name": "t.yaml", "text": f"{text}# {turn}\n"}).encode()
    urllib.request.urlopen(address + "api/preview", body).read()


def redraws(file: Path, text: str) -> list[float]:
    """From each of the first ten saves until the last line is drawn."""
    file.write_text(text)
    command = [SPATE, "preview", str(file), "--watch"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as watch:
        drawn = (line for line in watch.stdout or [] if line.startswith("watching"))
        next(drawn)

        def save(turn: int) -> None:
            file.with_suffix(".new").write_text(f"{text}# {turn}\n")
            file.with_suffix(".new").replace(file)
            next(drawn)

        millis = timed(save, 10)
        watch.terminate()
    return millis


def launch(name: str, _: int) -> None:
    subprocess.run([SPATE, "preview", name], stdout=subprocess.DEVNULL, check=True)


with tempfile.TemporaryDirectory() as folder, studio(SPATE, Path(folder)) as address:
    print("example      studio: median  worst   watch: median  worst   launch to exit")
    for example in sorted((ROOT / "examples").glob("*.yaml")):
        warm = timed(partial(in_studio, address, example.read_text()), 13)[3:]
        saves = redraws(Path(folder, example.name), example.read_text())
        once = statistics.median(timed(partial(launch, example.stem), 3))
        figures = [statistics.median(warm), max(warm), statistics.median(saves), max(saves), once]
        print("{:12} {:14.0f} {:6.0f} {:15.0f} {:6.0f} {:16.0f}".format(example.stem, *figures))
