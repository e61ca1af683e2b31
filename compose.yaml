# Kafka at localhost:9092 and an S3 store at http://localhost:9000, reachable from this machine
# only. Other containers of this file reach them at kafka:19092 and http://s3.
services:
  kafka:
    image: apache/kafka:3.9.1
    ports:
      - "127.0.0.1:9092:9092"
    volumes:
      - kafka:/var/lib/kafka/data
    environment:
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: HOST://:9092,DOCKER://:19092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9092,DOCKER://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,DOCKER:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: DOCKER
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_LOG_RETENTION_MS: "-1"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"

  s3:
    image: andrewgaul/s3proxy:2.6.0
    ports:
      - "127.0.0.1:9000:80"
    volumes:
      - s3:/data
    # A directory is a bucket, so this makes s3a://spate.
    entrypoint: ["sh", "-c", "mkdir -p /data/spate && exec /opt/s3proxy/run-docker-container.sh"]
    environment:
      S3PROXY_IDENTITY: spate
      S3PROXY_CREDENTIAL: spate-local
      S3PROXY_IGNORE_UNKNOWN_HEADERS: "true"

volumes:
  kafka:
  s3:
