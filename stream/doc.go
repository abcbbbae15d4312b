// Package stream is the consumer: posts from a Kafka topic in, each window's entities out.
//
// Kafka is the log of record, and Redis a working copy that can be rebuilt from it. This package wires
// together a consumer's tasks, which share nothing but the state in Redis. Each is a package under internal:
//
//   - ingest reads a partition into panes, for each that the group assigns to the consumer.
//   - state reads the state several times a second, and says which partitions are idle.
//   - window competes for the lease on the window that is due, and computes it.
//   - publish fixes the result in an outbox, sends it with the group's history, and moves the floor on.
//   - archive keeps a day of windows in Redis and Kafka, and held reads open windows' posts, both for the page.
//   - erase follows deletes with tombstones.
//   - resume tells Kafka where a rebuild would begin, and makes the state when it is missing or of other settings.
//
// A task that fails, or finds that the state is not what it expected, forgets what it knew and
// starts again from Redis. That one path covers rebalances, lost replies, rollbacks and wipes.
// docs/guarantees.md says what follows from it.
package stream
