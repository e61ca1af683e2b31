"""The scale suite's baseline: people to Parquet, from a Faker UDF on every core.

Takes the rows and the rounds to measure, and writes in the working directory. Prints the rows a
second of each round as JSON, beside the directory of PySpark's own Spark.
"""

import json
import os
import sys
import time
from collections.abc import Callable

import pyspark
from faker import Faker
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.functions import udf

COLUMNS = ("id", "name", "email", "city", "street", "phone")


def person_maker() -> Callable[[], tuple[str, ...]]:
    """Each task makes its Faker once, since that takes far longer than a person does."""
    fakers: list[Faker] = []

    def person() -> tuple[str, ...]:
        if not fakers:
            fakers.append(Faker(use_weighting=False))  # Its faster setting.
        fake = fakers[0]
        return (
            str(fake.uuid4()),
            fake.name(),
            fake.email(),
            fake.city(),
            fake.street_address(),
            fake.phone_number(),
        )

    return person


def check(written: DataFrame, count: int) -> None:
    whole = written.dropna().dropDuplicates(["id"]).count()
    if tuple(written.columns) != COLUMNS or whole != count:
        sys.exit(f"the UDF wrote {whole} whole and distinct people, not {count}")


def main() -> None:
    count, rounds, out = int(sys.argv[1]), int(sys.argv[2]), "people"
    os.environ["PYSPARK_PYTHON"] = sys.executable
    spark = (
        SparkSession.builder.master("local[*]")
        .config("spark.ui.enabled", "false")
        .config("spark.ui.showConsoleProgress", "false")
        .getOrCreate()
    )
    person = udf(person_maker(), ", ".join(f"{name} STRING" for name in COLUMNS))
    rates = []
    for rows in [count // 4] + [count] * rounds:  # The first warms up.
        people = spark.range(rows).select(person.asNondeterministic()().alias("person"))
        begun = time.perf_counter()
        people.select("person.*").write.mode("overwrite").parquet(out)
        rates.append(rows / (time.perf_counter() - begun))
        check(spark.read.parquet(out), rows)
    spark.stop()
    print(json.dumps({"home": pyspark.__path__[0], "rates": rates[1:]}))


if __name__ == "__main__":
    main()
