"""Sends view events made by Faker through confluent-kafka, and prints the events a second.

Usage: faker_producer.py ADDRESS TOPIC COUNT. Both libraries have their fastest documented settings,
with the same delivery guarantee as spate: idempotent, and acknowledged by all replicas.
"""

import json
import sys
import time
from datetime import datetime, timedelta

from confluent_kafka import Producer
from faker import Faker

SHOWS = ("Stranger Things", "The Crown", "Breaking Bad", "Bridgerton", "The Witcher", "Ozark")


def send(address: str, topic: str, count: int) -> float:
    faker = Faker(use_weighting=False)
    number, element = faker.random_int, faker.random_element
    producer = Producer(
        {
            "bootstrap.servers": address,
            "enable.idempotence": True,
            "linger.ms": 20,
            "queue.buffering.max.messages": 0,
            "delivery.report.only.error": True,
        }
    )
    producer.list_topics(topic)
    when = datetime.fromisoformat("2025-01-01")
    step = timedelta(milliseconds=5)
    begun = time.perf_counter()
    for _ in range(count):
        when += step
        user = number(1, 10_000)
        view = {
            "user_id": user,
            "content": element(SHOWS),
            "watched_at": when.isoformat(" ", "seconds"),
            "rating": number(1, 5),
        }
        producer.produce(topic, json.dumps(view), str(user))
    producer.flush()
    return count / (time.perf_counter() - begun)


if __name__ == "__main__":
    print(send(sys.argv[1], sys.argv[2], int(sys.argv[3])))
