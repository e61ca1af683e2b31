"""Reads a view to its end as a group of kafka-python, for the gateway's interop test.

Usage: read_view_kafka_python.py ADDRESS GROUP TOPIC [SETTING=VALUE...]
Prints each record as OFFSET KEY VALUE.
"""

import sys
import time

from kafka.consumer import KafkaConsumer  # type: ignore[import-untyped]
from kafka.structs import TopicPartition  # type: ignore[import-untyped]

PATIENCE_SECONDS = 120


def text(data: bytes | None) -> str:
    return "NULL" if data is None else data.decode(errors="backslashreplace")


def read(address: str, group: str, topic: str, settings: dict[str, str]) -> None:
    consumer = KafkaConsumer(
        topic,
        bootstrap_servers=address,
        group_id=group,
        auto_offset_reset="earliest",
        max_partition_fetch_bytes=32 << 10,
        **settings,
    )
    partition = TopicPartition(topic, 0)
    end = consumer.end_offsets([partition])[partition]
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not consumer.assignment() or consumer.position(partition) < end:
        if time.monotonic() > deadline:
            raise TimeoutError("the end of the topic did not come")
        for record in consumer.poll(timeout_ms=100).get(partition, []):
            print(record.offset, text(record.key), text(record.value))
    consumer.close()


if __name__ == "__main__":
    read(sys.argv[1], sys.argv[2], sys.argv[3], dict(each.split("=", 1) for each in sys.argv[4:]))
