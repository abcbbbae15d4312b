// Package stream is the consumer: posts from a Kafka topic in, each window's entities out.
//
// Kafka is the log of record, and Redis a working copy that can be rebuilt from it. A consumer
// runs four kinds of task, which share nothing but the state in Redis:
//
//   - A reader for each partition that the group assigns to it (reader.go, batch.go). It analyses
//     posts and stores them in panes, in the same script that moves the partition's offset.
//   - The watcher, which reads the state several times a second and turns it into a view: which
//     partitions are idle, and which window is due (watcher.go, view.go, idle.go).
//   - The closer, which competes with other consumers' for the lease on that window, computes it,
//     fixes the result in an outbox, publishes it and moves the floor on (closer.go, publication.go).
//   - On the owner of partition 0, the committer, which tells Kafka where a rebuild would have to
//     begin (checkpoint.go).
//
// A task that fails, or finds that the state is not what it expected, forgets what it knew and
// starts again from Redis. That one path covers rebalances, lost replies, rollbacks and wipes.
// docs/guarantees.md says what follows from it.
package stream
