"""Reads topics to their end as a confluent-kafka group, for the gateway's interop test.

Usage: read_views.py ADDRESS GROUP TOPIC...
Prints each record as TOPIC OFFSET VALUE, then the error for a write to the first topic.
"""

import sys

from confluent_kafka import Consumer, KafkaError, KafkaException, Message, Producer

PATIENCE_SECONDS = 120


def read(address: str, group: str, topics: list[str]) -> None:
    consumer = Consumer(
        {
            "bootstrap.servers": address,
            "group.id": group,
            "auto.offset.reset": "earliest",
            "enable.partition.eof": True,
        }
    )
    consumer.subscribe(topics)
    ended: set[tuple[str | None, int | None]] = set()
    while not ended or len(ended) < len(consumer.assignment()):
        message = consumer.poll(PATIENCE_SECONDS)
        if message is None:
            raise TimeoutError("the end of the topics did not come")
        error = message.error()
        if error is None:
            value = message.value()
            print(message.topic(), message.offset(), "null" if value is None else value.decode())
        elif error.code() == KafkaError._PARTITION_EOF:
            ended.add((message.topic(), message.partition()))
        else:
            raise KafkaException(error)
    consumer.close()


def write(address: str, topic: str) -> None:
    def report(error: KafkaError | None, _message: Message) -> None:
        print("written" if error is None else error.name())

    producer = Producer({"bootstrap.servers": address})
    producer.produce(topic, b"{}", on_delivery=report)
    producer.flush(PATIENCE_SECONDS)


if __name__ == "__main__":
    read(sys.argv[1], sys.argv[2], sys.argv[3:])
    write(sys.argv[1], sys.argv[3])
