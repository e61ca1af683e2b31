"""The average rating as PySpark tutorials stream it: from_json, GROUP BY and complete mode.

Usage: tutorial.py defaults|tuned JARS SHUFFLE_PARTITIONS
It speaks the lines of the bench's Message.java on stdin and stdout.
"""

import json
import sys
import threading
import time
from pathlib import Path
from typing import Any

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.functions import col, from_json
from pyspark.sql.streaming.query import StreamingQuery

TUNED = sys.argv[1] == "tuned"
SPEAKING = threading.Lock()

# From Spark's tuning and Kafka guides, beside a shuffle partition for each core.
TUNED_SESSION = {
    "spark.driver.memory": "4g",
    "spark.driver.extraJavaOptions": "-XX:+UseParallelGC",
    "spark.locality.wait": "0",
}
TUNED_SOURCE = {
    "kafka.max.poll.records": "20000",
    "kafka.max.partition.fetch.bytes": str(8 << 20),
    "kafka.receive.buffer.bytes": "-1",
}
COLUMNS = "user_id BIGINT, content STRING, watched_at STRING, rating BIGINT"
TUNED_COLUMNS = "content STRING, rating BIGINT"


def say(kind: str, **fields: Any) -> None:
    with SPEAKING:
        print(json.dumps({"kind": kind, **fields}), flush=True)


def session() -> SparkSession:
    builder = (
        SparkSession.builder.master("local[*]")
        .config("spark.jars", sys.argv[2])
        .config("spark.sql.shuffle.partitions", sys.argv[3])
        .config("spark.ui.enabled", "false")
        .config("spark.ui.showConsoleProgress", "false")
        .config("spark.driver.host", "127.0.0.1")
    )
    for key, value in TUNED_SESSION.items() if TUNED else ():
        builder = builder.config(key, value)
    spark = builder.getOrCreate()
    spark.sparkContext.setLogLevel("ERROR")
    return spark


def follow(spark: SparkSession, job: dict[str, str]) -> StreamingQuery:
    def hold(result: DataFrame, batch: int) -> None:
        file = Path(job["folder"], f"{batch}.jsonl")
        file.write_text("".join(json.dumps(list(row)) + "\n" for row in result.collect()))
        say("Held", batch=batch, file=str(file))

    say("Starting")
    averages = (
        spark.readStream.format("kafka")
        .option("kafka.bootstrap.servers", job["address"])
        .option("subscribe", job["topic"])
        .option("startingOffsets", "earliest")
        .options(**(TUNED_SOURCE if TUNED else {}))
        .load()
        .select(
            from_json(col("value").cast("string"), TUNED_COLUMNS if TUNED else COLUMNS).alias(
                "view"
            )
        )
        .select("view.*")
        .groupBy("content")
        .avg("rating")
    )
    query = (
        averages.writeStream.foreachBatch(hold)
        .outputMode("complete")
        .option("checkpointLocation", job["checkpoint"])
        .start()
    )
    say("Started", whole=True, columns=averages.columns, schemas={}, doubt=None)
    return query


def report(query: StreamingQuery) -> None:
    """Looks twice a second, since a listener in Python would tax every micro-batch."""
    reported = -1
    active = True
    while active:
        time.sleep(0.5)
        active = query.isActive
        for progress in query.recentProgress:
            if "addBatch" in progress["durationMs"] and progress["batchId"] > reported:
                reported = progress["batchId"]
                ends = progress["sources"][0]["endOffset"]
                say(
                    "Done",
                    batch=reported,
                    offsets={
                        topic: [end[str(number)] for number in range(len(end))]
                        for topic, end in ends.items()
                    },
                    rows=progress["numInputRows"],
                    millis=progress["durationMs"]["triggerExecution"],
                    watermarkMillis=0,
                    late=0,
                )
    if query.exception():
        say("Failed", message=str(query.exception()), badInput=False)


def serve() -> None:
    spark = session()
    # With few to fetch, looking at them costs little.
    spark.conf.set("spark.sql.streaming.numRecentProgressUpdates", "20")
    for line in sys.stdin:
        query = follow(spark, json.loads(line)["job"])
        reporter = threading.Thread(target=report, args=(query,), daemon=True)
        reporter.start()
        if not sys.stdin.readline():
            return
        query.processAllAvailable()
        query.stop()
        reporter.join()
        say("Finished", heapBytes=0)


if __name__ == "__main__":
    serve()
