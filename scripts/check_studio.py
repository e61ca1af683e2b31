"""Uses the studio as a person would, in Chromium at 1,024 pixels. Usage: check_studio.py SPATE [TEST]"""

import contextlib
import http.client
import http.server
import json
import re
import shlex
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser, expect
from studio_page import chromium, new_page, studio

SPATE = str(Path(sys.argv.pop(1)).absolute())
KEY = "sk-test-0123456789abcdef"
HOSTILE = "<img src=x onerror=alert(1)><script>alert(2)</script>"
DICE = "streams:\n  dice:\n    rate: 300/s\n    value:\n      face: ${int(1, 6)}\n"
RUNAWAY = """streams:
  slow:
    value:
      n: ${sum(all)}
    let:
      all: {repeat: 100000, of: "${length(sha256(sha256(sha256(uuid()))))}"}
"""


class Model(http.server.BaseHTTPRequestHandler):
    """Answers as no real model can be made to: with markup, and then with the user's key."""

    answers = (
        '{"condition":"coupon != null && (total <= 50 || status != \'paid\')"}',
        json.dumps({"s": 1, "kind": "range", "topic": "prompt", "of": "stars", "min": 1, "max": 5}),
        f'streams: {{prompt: {{value: {{stars: "${{int(1, 5)}}", note: "{HOSTILE}"}}}}}}',
    )
    asked = 0

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        refuses = Model.asked >= len(Model.answers)
        content = Model.answers[min(Model.asked, 2)]
        Model.asked += 1
        answer = {"choices": [{"message": {"content": content}}]}
        self.send_response(403 if refuses else 200)
        self.end_headers()
        error = {"error": {"message": f"{HOSTILE} and {KEY}"}}
        self.wfile.write(json.dumps(error if refuses else answer).encode())

    def log_message(self, format: str, *args: object) -> None:
        pass


class StudioTest(unittest.TestCase):
    folder: Path
    address: str
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        stack = contextlib.ExitStack()
        cls.addClassCleanup(stack.close)
        outside = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (outside / "secret.csv").write_text("word\nswordfish\n")
        cls.folder = outside / "my work"
        cls.folder.mkdir()
        model = http.server.HTTPServer(("127.0.0.1", 0), Model)
        stack.callback(model.server_close)
        threading.Thread(target=model.serve_forever, daemon=True).start()
        cls.address = stack.enter_context(
            studio(
                SPATE,
                cls.folder,
                OPENAI_BASE_URL=f"http://127.0.0.1:{model.server_port}",
                OPENAI_API_KEY=KEY,
                SPATE_MODEL="scripted",
                SPATE_CACHE_ANSWERS="false",
            )
        )
        cls.browser = stack.enter_context(chromium())

    def setUp(self) -> None:
        self.page = page = new_page(self.browser, 1024, 768)
        self.faults: list[str] = []
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on(
            "dialog",
            lambda box: (
                box.accept() if box.type == "beforeunload" else self.faults.append(box.message)
            ),
        )
        page.on(
            "console", lambda line: self.faults.extend(re.findall(".*Security Policy.*", line.text))
        )
        page.on(
            "request",
            lambda sent: (
                None if sent.url.startswith(self.address) else self.faults.append(sent.url)
            ),
        )
        page.goto(self.address)
        expect(page.locator("#opener")).to_be_visible()

    def tearDown(self) -> None:
        self.assertEqual(self.page.locator("main img, main script").count(), 0)
        self.assertEqual(self.page.evaluate("document.documentElement.scrollWidth"), 1024)
        self.page.context.close()
        self.assertEqual(self.faults, [])

    def shows(self, selector: str, text: str | re.Pattern[str]) -> None:
        expect(self.page.locator(selector)).to_contain_text(text)

    def press(self, name: str) -> None:
        self.page.get_by_role("button", name=name, exact=True).click()

    def view(self, name: str) -> None:
        self.page.get_by_role("link", name=name).click()

    def write(self, text: str, editor: str = "#editor") -> None:
        self.page.click(editor)
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(text)

    def open(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text)
        self.page.keyboard.press("Escape")
        self.page.keyboard.press("Control+o")
        self.press(name)
        expect(self.page.locator("#name")).to_have_value(name)
        return self.folder / name

    def drop(self, name: str, text: str) -> None:
        dropped = self.page.evaluate_handle(
            "([name, text]) => { const data = new DataTransfer(); data.items.add(new File([text], name)); return data }",
            [name, text],
        )
        self.page.dispatch_event("body", "drop", {"dataTransfer": dropped})

    def ask(self, sql: str, button: str = "Run once") -> None:
        self.view("Query")
        self.write(sql, "#sql")
        self.press(button)

    def run_shown_command(self) -> str:
        """Through a shell, as the user would paste it."""
        line = f'spate() {{ {shlex.quote(SPATE)} "$@"; }}; {self.page.inner_text("#command")}'
        return subprocess.check_output(["bash", "-c", line], cwd=self.folder, text=True)

    def test_a_dropped_sample_becomes_a_live_chart(self) -> None:
        cities = ["Oslo", "Oslo", "Oslo", "Lima", "Pune"]
        hourly = (
            f"{cities[n % 5]};{n % 37};2025-03-{n // 24 + 1:02}T{n % 24:02}:00:00Z\n"
            for n in range(400)
        )
        self.drop("sales.csv", "city;amount;at\n" + "".join(hourly))
        self.shows("#sample", re.compile(r"citytext-3Oslo \(\d\d%\)"))
        self.shows("#command", "spate learn sales.csv > sales.yaml")
        self.shows("#rate-unit", "events an hour")
        self.view("Run")
        self.shows("#command", "--live --rate 100/s")
        self.press("Start")
        self.press("Chart it live")
        oslo = self.page.locator("#result tr", has_text="Oslo").locator("td").nth(1)
        expect(oslo).not_to_have_text(oslo.inner_text())
        self.shows("#topics", re.compile(r"sales[1-9]"))
        self.page.reload()
        self.shows("#result .bars", "Oslo")
        self.view("Run")
        expect(self.page.locator("#rate-chart canvas")).to_be_visible()
        expect(self.page.locator("#chart-it")).to_be_visible()
        self.press("Stop")
        self.shows("#run-status", "Stopped")
        sent = self.page.locator("#run-figures dd").first.inner_text()
        self.ask("SELECT format_number(count(*), 0) AS n FROM sales WHERE city <> 'it\\'s $HOME'")
        expect(self.page.locator("#result td")).to_have_text([sent])
        self.assertEqual(self.run_shown_command().split()[-1], sent)

    def test_a_dropped_schema_is_sent_as_a_dataset(self) -> None:
        self.drop("short.csv", "a,b\n1,2\n3\n")
        self.shows("#opener-message", "short.csv:3: ")
        self.drop("pets.sql", "create extension citext;\ncreate table pets (id int primary key);")
        self.shows("#diagram", "pets")
        self.view("Run")
        self.shows("#command", "spate generate pets.yaml -b ")
        self.press("Start")
        self.shows("#run-figures", "Table rows")
        self.page.get_by_text("A live run").click()
        self.page.select_option("[name=kind]", "parquet")
        self.shows("#command", "spate generate pets.yaml --to parquet:")
        self.page.select_option("[name=kind]", "http")
        self.page.get_by_label("Where").fill("http://127.0.0.1:8080/a@b")
        self.shows("#command", "--to http://127.0.0.1:8080/a@b")

    def test_the_editor_completes_and_marks_mistakes_by_keyboard(self) -> None:
        self.open("typed.yaml", DICE)
        self.shows("#sample", "1 to 6")
        expect(self.page.locator("#day-chart canvas")).to_be_visible()
        self.shows("#diagram", "stream")
        self.write(DICE + "      tag: 🎲 ${uiid()}\n      by: ${fce}\n")
        expect(self.page.locator("#mistakes li")).to_have_text(
            [re.compile("6:16 .*uiid"), re.compile("7:13 .*fce")]
        )
        expect(self.page.locator("#editor .mistake")).to_have_count(2)
        self.page.locator("#mistakes button").first.press("Enter")
        self.page.keyboard.press("Control+Shift+ArrowRight")
        self.page.keyboard.type("faker.name.firstN", delay=30)
        self.shows(".ace_autocomplete", "faker.name.firstName")
        self.page.keyboard.press("Enter")
        expect(self.page.locator("#mistakes li")).to_have_count(1)
        self.shows("#editor", "${faker.name.firstName()}")
        self.page.keyboard.press("Escape")
        self.page.keyboard.press("Tab")
        expect(self.page.locator("#mistakes button")).to_be_focused()
        self.page.keyboard.press("Alt+2")
        expect(self.page.locator("#run-form")).to_be_visible()

    def test_no_edit_is_lost(self) -> None:
        file = self.open("kept.yaml", DICE)
        file.write_text(DICE.replace("6", "8"))
        self.shows("#sample", "1 to 8")
        self.write(DICE.replace("6", "12"))
        self.page.reload()
        self.shows("#sample", "1 to 12")
        file.write_text(DICE.replace("6", "20"))
        self.page.keyboard.press("Control+s")
        expect(self.page.locator("#conflict")).to_be_visible()
        self.assertIn("20", file.read_text())
        self.press("Keep mine")
        self.shows("#saved", "kept-copy.yaml")
        self.assertEqual(file.read_text(), DICE.replace("6", "12"))
        self.assertEqual((self.folder / "kept-copy.yaml").read_text(), DICE.replace("6", "20"))

    def test_two_tabs_keep_each_others_edits(self) -> None:
        file = self.open("shared.yaml", DICE)
        other = self.page.context.new_page()
        other.goto(self.address)
        expect(other.locator("#name")).to_have_value("shared.yaml")
        self.write(DICE + "# one")
        expect(other.locator("#editor")).to_contain_text("# one")
        other.click("#editor")
        other.keyboard.insert_text(", two")
        self.shows("#editor", "# one, two")
        other.click("#open")
        other.click("#new-prompt")
        expect(other.locator("#prompt-card")).to_be_visible()
        self.page.reload()
        self.press("Revert")
        expect(self.page.locator("#saved")).to_have_text("Saved")
        self.page.keyboard.press("Control+z")
        self.press("Save")
        expect(self.page.locator("#saved")).to_have_text("Saved")
        self.assertEqual(file.read_text(), DICE + "# one, two")

    def test_a_new_file_is_saved_only_under_the_typed_name(self) -> None:
        self.press("Close")
        self.page.fill("#name", "../escaped")
        self.press("Save")
        self.shows("#trouble", "outside the folder")
        self.page.fill("#name", "named")
        self.page.keyboard.press("Control+s")
        expect(self.page.locator("#saved")).to_have_text("Saved")
        self.assertTrue((self.folder / "named.yaml").exists())
        self.assertFalse((self.folder / "views.yaml").exists())

    def test_a_dataset_is_what_the_shown_command_makes(self) -> None:
        self.open("it's.yaml", DICE + "    faults: {duplicate: 0.1}\n")
        self.view("Run")
        self.page.get_by_text("A dataset").click()
        self.page.select_option("[name=kind]", "files")
        self.page.get_by_label("Where").fill("my dice.jsonl")
        self.press("Start")
        self.shows("#run-status", "Done")
        made = (self.folder / "my dice.jsonl").read_text()
        copies = made.count("\n") - 100_000
        self.shows("#run-figures", f"Faults: duplicate{copies:,}")
        self.press("Start")
        self.shows("#run-messages", "--overwrite")
        (self.folder / "my dice.jsonl").unlink()
        self.run_shown_command()
        self.assertEqual((self.folder / "my dice.jsonl").read_text(), made)

    def test_hostile_text_stays_text(self) -> None:
        self.open(
            "<img src=x onerror=alert(3)>.yaml",
            f'streams:\n  "{HOSTILE}":\n    topic: hostile\n    key: "{HOSTILE}"\n'
            f'    headers: {{h: "{HOSTILE}"}}\n    value: {{"{HOSTILE}": "{HOSTILE}", n: 1}}\n',
        )
        self.shows("#sample .fields", HOSTILE)
        self.shows("#diagram", HOSTILE)
        self.shows("#day-chart", HOSTILE)
        self.view("Run")
        self.page.get_by_text("A dataset").click()
        self.page.get_by_label("Events").fill("5")
        self.press("Start")
        self.shows("#run-status", "Done")
        self.view("Query")
        self.page.locator("#topics button", has_text="hostile").click()
        self.shows("#result", f"key {HOSTILE}")
        self.ask(f"SELECT `{HOSTILE}`, n FROM hostile")
        self.shows("#result thead", HOSTILE)
        self.press("Chart")
        self.shows("#result .bars tbody", HOSTILE)
        self.ask(f"SELECT _timestamp, _key, n AS `{HOSTILE}` FROM hostile")
        self.shows("#result-chart", HOSTILE)
        self.ask(f"SELECT `no{HOSTILE}` FROM hostile")
        self.shows("#query-messages", HOSTILE)
        self.view("Design")
        self.write(f'streams: {{a: {{"{HOSTILE}": 1}}}}')
        self.shows("#mistakes", HOSTILE)
        self.page.hover("#editor .ace_error")
        self.shows("#editor .ace_tooltip", HOSTILE)

    def test_a_prompt_shows_its_facts_and_never_the_key(self) -> None:
        self.page.click("#new-prompt")
        self.write('Stars are 1 to 5. {"stars": 4, "note": "x"}')
        self.assertEqual(Model.asked, 0)
        self.press("Save and compile")
        self.shows("#facts", re.compile("Stars are 1 to 5.stars 1 to 5.*met"))
        self.shows("#sample", HOSTILE)
        self.write('Stars are 2 to 5. {"stars": 4}')
        self.shows("#facts", "the prompt has changed")
        self.press("Save and compile")
        self.shows("#facts .failed", HOSTILE)
        self.assertNotIn(KEY, self.page.content())

    def test_a_runaway_template_or_query_is_cut_off(self) -> None:
        self.open("runaway.yaml", RUNAWAY)
        self.shows("#mistakes", "the preview took over 20 s")
        self.write(DICE)
        self.shows("#sample", "1 to 6")
        self.ask("SELECT repeat('a', 60) RLIKE '(.*a){30}b' AS found")
        self.shows("#query-status", "Running")
        self.press("Stop")
        self.shows("#query-status", "Stopped")
        self.ask("SELECT 6 * 7")
        expect(self.page.locator("#result td")).to_have_text(["42"])

    def test_files_outside_the_folder_are_out_of_reach(self) -> None:
        self.open("out.yaml", "tables: {t: {topic: t, file: ../secret.csv}}")
        self.shows("#mistakes", "outside the folder")
        self.ask("SELECT * FROM csv.`../secret.csv`")
        self.shows("#query-messages", "no path")
        self.page.get_by_label("Files as tables").fill("t=../secret.csv")
        self.ask("SELECT * FROM t")
        self.shows("#query-messages", "outside the folder")
        self.view("Run")
        self.page.select_option("[name=kind]", "files")
        self.page.get_by_label("Where").fill("../made.jsonl")
        self.press("Start")
        self.shows("#run-messages", "../made.jsonl is hidden, or outside the folder")
        self.assertNotIn("swordfish", self.page.content())

    def test_it_needs_its_token_its_host_and_its_origin(self) -> None:
        url = urlsplit(self.address)

        def status(path: str, **headers: str) -> int:
            with contextlib.closing(http.client.HTTPConnection(url.netloc)) as server:
                server.request("POST" if "api" in path else "GET", path, "{}", headers)
                return server.getresponse().status

        self.assertEqual(url.hostname, "127.0.0.1")
        self.assertEqual(status(url.path + "api/files"), 200)
        for path in ["/", "/api/files", "/main.js", f"/{'0' * 32}/api/files", f"{url.path[:-2]}/"]:
            self.assertEqual(status(path), 403, path)
        self.assertEqual(status(url.path, Host=f"rebound.example:{url.port}"), 403)
        for origin in ["http://other.example", "http://127.0.0.1:1", "null"]:
            self.assertEqual(status(url.path + "api/files", Origin=origin), 403, origin)
        self.assertEqual(status(url.path + "../StudioApi.class"), 404)

    def test_it_follows_the_system_into_the_dark(self) -> None:
        body = self.page.locator("body")
        self.press("Close")
        self.page.emulate_media(color_scheme="dark")
        expect(body).to_have_css("background-color", "rgb(18, 22, 27)")
        self.press("Switch between light and dark")
        expect(body).to_have_css("background-color", "rgb(244, 246, 248)")


if __name__ == "__main__":
    unittest.main()
