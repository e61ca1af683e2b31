"""Drives `spate mcp` with the official Python client. Usage: check_mcp.py SPATE [TEST]"""

import asyncio
import contextlib
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from mcp.types import TextContent

from mcp import Client, StdioServerParameters

SPATE = str(Path(sys.argv.pop(1)).absolute())
READING = {"reference", "examples", "preview", "learn", "topics", "sql"}
DICE = "streams: {dice: {value: {roll: '${index}', face: '${int(1, 6)}'}}}"
PASSWORD = "swordfish"


async def call(client: Client, tool: str, arguments: dict[str, Any], fails: bool) -> str:
    reply = await client.call_tool(tool, arguments, read_timeout_seconds=240)
    text = "\n".join(part.text for part in reply.content if isinstance(part, TextContent))
    assert bool(reply.is_error) == fails, (tool, arguments, text)
    assert len(text) < 45_000 and PASSWORD not in text, (tool, arguments)
    return text


async def answer(client: Client, tool: str, **arguments: Any) -> str:
    return await call(client, tool, arguments, False)


async def refusal(client: Client, tool: str, **arguments: Any) -> str:
    return await call(client, tool, arguments, True)


class McpTest(unittest.IsolatedAsyncioTestCase):
    folder: Path
    kafka: str

    @classmethod
    def setUpClass(cls) -> None:
        stack = contextlib.ExitStack()
        cls.addClassCleanup(stack.close)
        outside = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        cls.folder = outside / "work"
        cls.folder.mkdir()
        for secret in ["secret.csv", "work/.env", "work/other.properties"]:
            (outside / secret).write_text(f"word\n{PASSWORD}\n")
        (cls.folder / "client.txt").write_text(f"ssl.key.password={PASSWORD}\n")
        (cls.folder / "link.csv").symlink_to("../secret.csv")
        (cls.folder / "lake").mkdir()
        (cls.folder / "lake/other.properties").write_text(PASSWORD)
        (cls.folder / "lake/.hidden.sql").write_text(f"CREATE TABLE {PASSWORD} (id int)")
        (outside / "secret.parquet").write_text(PASSWORD)
        (cls.folder / "link.parquet").symlink_to("../secret.parquet")
        (cls.folder / "out.yaml").write_text("tables: {t: {topic: t, file: ../secret.csv}}")
        (cls.folder / "dice.yaml").write_text(DICE)
        (cls.folder / "sales.csv").write_text("city,n\n" + "Oslo,1\nLima,2\n" * 50)
        command = [SPATE, "broker", "--port", "0", "--dir", str(outside / "broker")]
        broker = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(broker.terminate)
        assert broker.stdout is not None
        cls.kafka = broker.stdout.readline().split()[1]
        subprocess.run([SPATE, "generate", "views", "--count", "300", "-b", cls.kafka], check=True)

    def client(self, *options: str) -> Client:
        arguments = ["mcp", "-b", self.kafka, "--config", "client.txt", *options]
        variables = os.environ | {"SECRET": PASSWORD}
        return Client(
            StdioServerParameters(command=SPATE, args=arguments, cwd=self.folder, env=variables)
        )

    def start_copying(self, source: str, target: str) -> None:
        """A pipeline that passes records on as they are."""
        subprocess.run([SPATE, "topics", "create", source, "-b", self.kafka], check=True)
        consume = [SPATE, "consume", source, "--follow", "-b", self.kafka]
        reader = self.enterContext(subprocess.Popen(consume, stdout=subprocess.PIPE))
        produce = [SPATE, "produce", target, "-b", self.kafka]
        self.enterContext(subprocess.Popen(produce, stdin=reader.stdout))
        self.addCleanup(reader.terminate)

    def files(self) -> dict[Path, float]:
        return {file: file.lstat().st_mtime for file in self.folder.rglob("*")}

    async def test_it_reads_and_can_write_nothing(self) -> None:
        before = self.files()
        async with self.client() as client:
            self.assertEqual({tool.name for tool in (await client.list_tools()).tools}, READING)
            await self.check_templates(client)
            await self.check_queries(client)
            await self.check_reach(client)
            topics = await answer(client, "topics")
            for sql in [
                "CREATE TABLE t USING csv LOCATION 'made' AS SELECT 1",
                "INSERT OVERWRITE DIRECTORY 'made' USING csv SELECT 1",
                "WITH a AS (SELECT 1) INSERT INTO netflix_view SELECT * FROM a",
                "SELECT 1; DROP TABLE netflix_view",
                "SELECT TRANSFORM(rating) USING 'touch made' FROM netflix_view",
                "SELECT reflect('java.lang.System', 'getenv', 'SECRET')",
                "SELECT '${env:SECRET}'",
                "SELECT * FROM no_such_topic",
                "SET",
            ]:
                await refusal(client, "sql", query=sql)
            with self.assertRaisesRegex(Exception, "(?i)unknown tool"):
                await client.call_tool("generate", {"file": "views", "count": 1, "to": "kafka"})
            self.assertEqual(await answer(client, "topics"), topics)
        self.assertEqual(self.files(), before)

    async def check_templates(self, client: Client) -> None:
        self.assertIn("pickWhere(", await answer(client, "reference"))
        self.assertIn("faker.finance.iban", await answer(client, "reference", search="iban"))
        names = [line.split(":")[0] for line in (await answer(client, "examples")).splitlines()]
        texts = await asyncio.gather(*(answer(client, "examples", name=name) for name in names))
        previews = await asyncio.gather(
            *(answer(client, "preview", template=text) for text in texts)
        )
        self.assertIn("── shipments", previews[names.index("shop")])
        mistakes = await refusal(client, "preview", template="streams:\n  a:\n    value: ${uiid()}")
        self.assertRegex(mistakes, r"^template.yaml:3:14: .*uuid")
        learned = await answer(client, "learn", source="sales.csv")
        self.assertRegex(await answer(client, "preview", template=learned), r"Oslo \(\d\d%\)")
        self.assertIn("rating", await answer(client, "learn", source="kafka:netflix_view"))
        ddl = "CREATE TABLE pets (id int PRIMARY KEY)"
        self.assertIn("pets", await answer(client, "learn", source="pets.sql", content=ddl))

    async def check_queries(self, client: Client) -> None:
        self.assertIn('{"name":"netflix_view","records":300}', await answer(client, "topics"))
        newest = await answer(client, "topics", topic="netflix_view", records=2)
        self.assertEqual(newest.count("watched_at"), 2)
        await refusal(client, "topics", topic="netflix_view", records=5000)
        count = await answer(client, "sql", query="SELECT count(*) AS n FROM netflix_view;")
        self.assertEqual(count.splitlines(), ['["n"]', '["bigint"]', '["300"]'])
        both = "SELECT max(face), sum(DISTINCT n) FROM dice, sales"
        tables = {"dice": "dice.yaml", "sales": "sales.csv"}
        self.assertIn('["6","3"]', await answer(client, "sql", query=both, tables=tables))
        draft = await answer(client, "sql", query="SELECT min(face) FROM dice", template=DICE)
        self.assertIn('["1"]', draft)
        wide = "SELECT repeat('x', 100000), explode(sequence(1, 1500))"
        self.assertIn("[cut off here", await answer(client, "sql", query=wide))
        self.assertIn(
            "line 2", await refusal(client, "sql", query="SELECT\n stars FROM netflix_view")
        )

    async def check_reach(self, client: Client) -> None:
        outside = str(self.folder.parent / "secret.csv")
        for name in [
            "../secret.csv",
            outside,
            "link.csv",
            ".env",
            "other.properties",
            "client.txt",
        ]:
            for reply in [
                await refusal(
                    client, "preview", template=f"tables: {{t: {{topic: t, file: {name}}}}}"
                ),
                await refusal(client, "preview", file=name),
                await refusal(client, "learn", source=name),
                await refusal(client, "sql", query="SELECT * FROM t", tables={"t": name}),
            ]:
                self.assertIn("this server", reply)
        await refusal(client, "sql", query="SELECT * FROM t", tables={"t": "out.yaml"})
        self.assertIn("this server", await refusal(client, "learn", source="lake"))
        for name, reason in {"lake": "this server", "*.parquet": "there is no file"}.items():
            reply = await refusal(client, "sql", query="SELECT * FROM t", tables={"t": name})
            self.assertIn(reason, reply)
        await refusal(client, "sql", query=f"SELECT * FROM csv.`{outside}`")

    async def test_it_writes_within_bounds_when_allowed(self) -> None:
        async with self.client("--allow-writes") as client:
            tools = {tool.name for tool in (await client.list_tools()).tools}
            self.assertEqual(tools, READING | {"generate", "verify"})
            made = await answer(client, "generate", template=DICE, count=70, to="dice.jsonl")
            self.assertEqual(json.loads(made)["events"], 70)
            self.assertEqual((self.folder / "dice.jsonl").read_text().count("\n"), 70)
            await answer(client, "generate", template=DICE, count=70, to="parquet:rolls")
            count = {"query": "SELECT count(*) FROM t", "tables": {"t": "rolls"}}
            self.assertIn('["70"]', await answer(client, "sql", **count))
            before = self.files()
            for to in [
                "dice.jsonl",
                "../made.jsonl",
                "run.sh",
                f"http://{self.kafka}/",
                "jdbc:x:y",
            ]:
                reply = await refusal(client, "generate", template=DICE, count=1, to=to)
                self.assertNotIn("a URL", reply)
            await refusal(client, "generate", template=DICE, count=1, seed=2**64, to="seed.jsonl")
            await refusal(client, "generate", template=DICE, count=2_000_000, to="many.jsonl")
            rows = "tables: {t: {rows: 1e9, topic: t, fields: {id: '${index}'}}}"
            self.assertIn(
                "1,000,000", await refusal(client, "generate", template=rows, count=1, to="kafka")
            )

            self.start_copying("dice", "copies")
            test = {"count": 200, "expect": "SELECT roll, face FROM dice", "actual": "copies"}
            verdict = json.JSONDecoder().raw_decode(
                await answer(client, "verify", template=DICE, **test)
            )[0]
            self.assertEqual((verdict["expected"], verdict["matched"]), (200, 200))
            await refusal(client, "verify", template=DICE, run="touch made", **test)
            await refusal(
                client, "verify", template=DICE, **test | {"expect": "SELECT '${env:SECRET}'"}
            )
            self.assertEqual(self.files(), before)


if __name__ == "__main__":
    unittest.main()
