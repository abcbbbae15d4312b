package interop

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/segmentio/kafka-go"

	"hybridseg/systemtest/testenv"
)

// codecs is in the order of their numbers in a record batch.
var codecs = []string{"none", "gzip", "snappy", "lz4", "zstd"}

func TestOtherClientsWithEachCodec(t *testing.T) {
	s := sharedServers(t)
	for number, codec := range codecs {
		t.Run(codec, func(t *testing.T) {
			f := s.flow()
			s.createTopic(t, f.input, 1)
			// The broker recompresses what we publish, so each reader meets each codec too.
			stored := strings.Replace(codec, "none", "uncompressed", 1)
			s.createTopic(t, f.output, 3, kafka.ConfigEntry{ConfigName: "compression.type", ConfigValue: stored})
			consumer, _ := f.consume(t)

			s.kcat(t, posts[:60], "-P", "-t", f.input, "-z", codec, "-X", "linger.ms=200")
			byKcat := s.batchAttributes(t, f.input)
			s.kafkaTool(t, posts[60:], "ConsoleProducer", "--bootstrap-server", s.broker.Addr(), "--topic", f.input, "--compression-codec", codec)
			byConsole := s.batchAttributes(t, f.input)[len(byKcat):]
			if !slices.Contains(byKcat, number) || !slices.Contains(byConsole, number) {
				t.Errorf("want batches of codec %d; kcat sent %v and the console producer %v", number, byKcat, byConsole)
			}
			f.wantScanRecords(t)
			consumer.Stop()

			wantRecords(t, "kcat", s.kcat(t, nil, "-C", "-t", f.output, "-e", "-q"))
			wantRecords(t, "the console consumer", s.consoleRead(t, f.output))
		})
	}
}

// kcat's murmur2 is Java's, so a copy that it makes of our output must have the same partitions.
func TestKeysArePartitionedAsJavaWould(t *testing.T) {
	s := sharedServers(t)
	f := s.flow()
	copied := f.output + "-copy"
	s.createTopic(t, f.output, 7)
	s.createTopic(t, copied, 7)
	consumer, _ := f.consume(t)
	f.succeed(t, posts, "produce", "-")
	f.wantScanRecords(t)
	consumer.Stop()

	s.kcat(t, []string{s.kcat(t, nil, "-C", "-t", f.output, "-e", "-q", "-K", "\t")}, "-P", "-t", copied, "-K", "\t", "-X", "partitioner=murmur2")
	placement := func(topic string) []string {
		return slices.Compact(slices.Sorted(strings.Lines(s.kcat(t, nil, "-C", "-t", topic, "-e", "-q", "-f", "%k in %p\n"))))
	}
	if ours, theirs := placement(f.output), placement(copied); len(ours) < 2 || !slices.Equal(ours, theirs) {
		t.Errorf("we put %q, kcat puts %q", ours, theirs)
	}
}

func TestKcatAbortsATransaction(t *testing.T) {
	s := sharedServers(t)
	f := s.flow()
	s.createTopic(t, f.input, 1)
	f.consume(t)
	transactional := []string{"-P", "-t", f.input, "-z", "gzip", "-X", "transactional.id=" + f.input}
	s.kcat(t, posts[:40], transactional...)

	// kcat commits at the end of its input, and aborts if it is interrupted before.
	aborting := exec.CommandContext(t.Context(), "kcat", append([]string{"-b", s.broker.Addr()}, transactional...)...)
	input, err := aborting.StdinPipe()
	testenv.Must(t, err)
	testenv.Must(t, aborting.Start())
	_, err = io.WriteString(input, strings.Join(posts[40:], ""))
	testenv.Must(t, err)
	testenv.Eventually(t, "uncommitted records in the log", func() bool { return s.logged(t, f.input) > 80 })
	testenv.Must(t, aborting.Process.Signal(os.Interrupt))
	testenv.Must(t, input.Close())
	_ = aborting.Wait() // the records that follow show whether it aborted

	s.kcat(t, posts[40:], transactional...)
	f.wantScanRecords(t)
}

func TestJavaAbortsTransactions(t *testing.T) {
	s := sharedServers(t)
	f := s.flow()
	source := f.input + "-source"
	s.createTopic(t, source, 1)
	s.createTopic(t, f.input, 1)
	f.consume(t)
	s.kcat(t, posts, "-P", "-t", source)
	// The copier aborts a third of its 40 transactions, and then sends their records again.
	s.kafkaTool(t, nil, "TransactionalMessageCopier", "--broker-list", s.broker.Addr(), "--enable-random-aborts",
		"--input-topic", source, "--input-partition", "0", "--output-topic", f.input,
		"--transactional-id", f.input, "--consumer-group", source, "--transaction-size", "3")
	if logged := s.logged(t, f.input); logged <= len(posts) {
		t.Fatalf("the log has %d records, so none was aborted", logged)
	}
	f.wantScanRecords(t)
}

// logged counts a topic's records, aborted ones too.
func (s *servers) logged(t *testing.T, topic string) int {
	t.Helper()
	return strings.Count(s.kcat(t, nil, "-C", "-t", topic, "-e", "-q", "-X", "isolation.level=read_uncommitted"), "\n")
}

// consoleRead reads a topic that nothing is writing to, with Kafka's console consumer.
func (s *servers) consoleRead(t *testing.T, topic string) string {
	t.Helper()
	return s.kafkaTool(t, nil, "consumer.ConsoleConsumer", "--bootstrap-server", s.broker.Addr(), "--topic", topic,
		"--from-beginning", "--max-messages", fmt.Sprint(s.logged(t, topic)))
}

// batchAttributes reads the attributes of each batch in a topic's first partition from the broker's
// disk. Outside a transaction they are the number of its codec.
func (s *servers) batchAttributes(t *testing.T, topic string) []int {
	t.Helper()
	const lengthAt, bodyAt, attributesAt = 8, 12, 21
	log, err := os.ReadFile(filepath.Join(s.broker.Dir, "kafka", topic+"-0", "00000000000000000000.log"))
	testenv.Must(t, err)
	var attributes []int
	for ; len(log) > 0; log = log[bodyAt+binary.BigEndian.Uint32(log[lengthAt:]):] {
		attributes = append(attributes, int(binary.BigEndian.Uint16(log[attributesAt:])))
	}
	return attributes
}

func (s *servers) kcat(t *testing.T, stdin []string, args ...string) string {
	t.Helper()
	return runTool(t, stdin, "kcat", append([]string{"-b", s.broker.Addr()}, args...)...)
}

func (s *servers) kafkaTool(t *testing.T, stdin []string, args ...string) string {
	t.Helper()
	return runTool(t, stdin, filepath.Join(testenv.Root(), "scripts", "servers"), append([]string{"tool"}, args...)...)
}

func runTool(t *testing.T, stdin []string, name string, args ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), testenv.Patience)
	defer cancel()
	var stderr bytes.Buffer
	tool := exec.CommandContext(ctx, name, args...)
	tool.Stdin, tool.Stderr = strings.NewReader(strings.Join(stdin, "")), &stderr
	stdout, err := tool.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", tool, err, stdout, &stderr)
	}
	return string(stdout)
}
