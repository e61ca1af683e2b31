"""Reads the spate source from PySpark, for ClusterIT, which checks the files that this writes.

Run by spark-submit with a template that has a topic `people`, a count and a directory.
"""

import sys
from pathlib import Path

from pyspark.sql import DataFrame, SparkSession


def save(rows: DataFrame, path: Path) -> None:
    """Appends the rows as JSON Lines, on the driver."""
    with path.open("a", encoding="utf-8") as out:
        out.writelines(f"{line}\n" for line in rows.toJSON().collect())


def main() -> None:
    template, count, out = sys.argv[1], int(sys.argv[2]), Path(sys.argv[3])
    spark = SparkSession.builder.getOrCreate()
    options = {"template": template, "partitions": "2"}

    people = spark.read.format("spate").options(**options, stream="people", count=count).load()
    (out / "columns.txt").write_text(people.schema.simpleString(), encoding="utf-8")
    save(people, out / "read.jsonl")

    spark.sql(
        "CREATE TABLE views USING spate OPTIONS (template 'views', seed 7, rate 5, count 100)"
    )
    save(spark.sql("SELECT * FROM views"), out / "table.jsonl")

    options |= {"set.streams.people.format": "protobuf", "set.flows.orders.format": "avro"}
    for end in (count // 2, count):
        events = spark.readStream.format("spate").options(**options, envelope=True, count=end)
        (
            events.load()
            .select("value")
            .where("value IS NOT NULL")
            .writeStream.format("text")
            .option("checkpointLocation", str(out / "checkpoint"))
            .trigger(availableNow=True)
            .start(str(out / "stream"))
            .awaitTermination()
        )


if __name__ == "__main__":
    main()
