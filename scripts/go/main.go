// Reads a view as a group of kafka-go or franz-go, for the gateway's interop test.
//
// Usage: read-view-go kafka-go|franz-go ADDRESS GROUP TOPIC read_committed|read_uncommitted
//
// Prints each record as OFFSET KEY VALUE, up to the one whose key is "end".
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kgo"
)

const (
	patience   = 2 * time.Minute
	fetchBytes = 32 << 10
)

type reading struct {
	address, group, topic string
	committedOnly         bool
}

// show prints a record, and says whether it is the last.
func show(offset int64, key, value []byte) bool {
	if value == nil {
		value = []byte("NULL")
	}
	fmt.Printf("%d %s %s\n", offset, key, value)
	return string(key) == "end"
}

func withKafkaGo(ctx context.Context, r reading) error {
	config := kafka.ReaderConfig{
		Brokers:  []string{r.address},
		GroupID:  r.group,
		Topic:    r.topic,
		MaxBytes: fetchBytes,
		MaxWait:  2 * time.Second,
	}
	if r.committedOnly {
		config.IsolationLevel = kafka.ReadCommitted
	}
	reader := kafka.NewReader(config)
	defer reader.Close()
	for {
		record, err := reader.ReadMessage(ctx)
		if err != nil || show(record.Offset, record.Key, record.Value) {
			return err
		}
	}
}

func withFranzGo(ctx context.Context, r reading) error {
	isolation := kgo.ReadUncommitted()
	if r.committedOnly {
		isolation = kgo.ReadCommitted()
	}
	client, err := kgo.NewClient(
		kgo.SeedBrokers(r.address),
		kgo.ConsumerGroup(r.group),
		kgo.ConsumeTopics(r.topic),
		kgo.FetchMaxPartitionBytes(fetchBytes),
		kgo.FetchIsolationLevel(isolation),
	)
	if err != nil {
		return err
	}
	defer client.Close()
	for {
		fetches := client.PollFetches(ctx)
		for _, record := range fetches.Records() {
			if show(record.Offset, record.Key, record.Value) {
				return client.CommitRecords(ctx, record)
			}
		}
		if err := fetches.Err(); err != nil {
			return err
		}
	}
}

func main() {
	clients := map[string]func(context.Context, reading) error{
		"kafka-go": withKafkaGo,
		"franz-go": withFranzGo,
	}
	if len(os.Args) != 6 || clients[os.Args[1]] == nil {
		log.Fatal("usage: read-view-go kafka-go|franz-go ADDRESS GROUP TOPIC ISOLATION")
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	r := reading{os.Args[2], os.Args[3], os.Args[4], os.Args[5] == "read_committed"}
	if err := clients[os.Args[1]](ctx, r); err != nil {
		log.Fatal(err)
	}
}
