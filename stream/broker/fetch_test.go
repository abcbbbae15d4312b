package broker_test

import (
	"bytes"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"hybridseg/stream/broker"
)

func (f fake) wantGap(from broker.Place, want broker.Gap, next int64) {
	f.Helper()
	fetched := f.fetch(from)
	gap := fetched.Gap
	if gap == nil || gap.Lost != want.Lost || gap.Rewound != want.Rewound || fetched.Next.Offset != next || len(fetched.Records) > 0 ||
		!strings.Contains(gap.Detail, want.Detail) || !strings.Contains(gap.Detail, topic) {
		f.Fatalf("got the gap %+v and then offset %d, want %+v and %d", gap, fetched.Next.Offset, want, next)
	}
	if after := f.fetch(fetched.Next); after.Gap != nil || len(after.Records) == 0 || after.Records[0].Offset != next {
		f.Errorf("after the gap, got %+v", after)
	}
}

func TestAPlaceServesAnotherProcess(t *testing.T) {
	f := newFake(t, 1, nil)
	f.write(numbered(0, 10, 4))
	place := f.fetch(broker.Place{}).Records[3].After
	f.cluster.ShufflePartitionLeaders()
	f.kafka = f.connect()
	if fetched := f.fetch(place); fetched.Gap != nil || len(fetched.Records) != 6 || string(fetched.Records[0].Value) != "0004" || fetched.End != 10 {
		t.Errorf("got %+v", fetched)
	}
}

func TestRetentionLeavesAGap(t *testing.T) {
	f := newFake(t, 1, nil)
	f.write(numbered(0, 10, 4))
	place := f.fetch(broker.Place{}).Records[1].After
	f.must(f.cluster.DeleteRecords(topic, 0, 7))
	f.wantGap(place, broker.Gap{Lost: 5, Detail: "retention"}, 7)
}

func TestATopicMadeAgainLeavesAGap(t *testing.T) {
	for name, length := range map[string]int{"shorter": 3, "longer": 30} {
		t.Run(name, func(t *testing.T) {
			f := newFake(t, 1, nil)
			f.write(numbered(0, 10, 4))
			place := f.fetch(broker.Place{}).Next
			f.must(f.cluster.DeleteTopic(topic))
			f.must(broker.NewWriter(f.connect(), broker.Topic{Name: topic, Partitions: 1}).Write(t.Context(), numbered(0, length, 4)))
			f.wantGap(place, broker.Gap{Lost: 1, Rewound: true, Detail: "made again"}, 0)
		})
	}
}

func TestABareOffsetPastTheEndStartsAgain(t *testing.T) {
	f := newFake(t, 1, nil)
	f.write(numbered(0, 10, 4))
	f.wantGap(broker.Place{Offset: 11}, broker.Gap{Lost: 1, Rewound: true, Detail: "ends at offset 10"}, 0)
}

func TestATruncatedLogGoesOnWhereItDiverged(t *testing.T) {
	f := newFake(t, 1, nil)
	f.write(numbered(0, 6, 4))
	place := f.fetch(broker.Place{}).Next
	place.Offset = 10 // as if the first leader had served four more than its successor has
	f.must(f.cluster.MoveTopicPartition(topic, 0, (f.cluster.LeaderFor(topic, 0)+1)%3))
	f.write(numbered(10, 20, 4))
	f.wantGap(place, broker.Gap{Lost: 4, Rewound: true, Detail: "truncated"}, 6)
}

func TestAQuotaIsObeyedAndIsNoError(t *testing.T) {
	f := newFake(t, 1, nil)
	f.write(numbered(0, 10, 4))
	var fetches atomic.Int32
	script(f, kmsg.Fetch, func(request *kmsg.FetchRequest) kmsg.Response {
		fetches.Add(1)
		return &kmsg.FetchResponse{Version: request.Version, ThrottleMillis: 600_000}
	})
	for range 3 {
		if fetched := f.fetch(broker.Place{Offset: 2}); len(fetched.Records) > 0 || fetched.Next.Offset != 2 || fetched.End != 10 {
			t.Errorf("got %+v", fetched)
		}
	}
	if fetches.Load() != 1 {
		t.Errorf("%d fetches reached the broker, want 1", fetches.Load())
	}
}

func TestEveryCodecIsRead(t *testing.T) {
	f := newFake(t, 1, nil)
	stamp := time.Date(2024, 3, 1, 12, 0, 0, 0, time.UTC)
	value := bytes.Repeat([]byte("Lisbon "), 100)
	codecs := []kgo.CompressionCodec{kgo.NoCompression(), kgo.GzipCompression(), kgo.SnappyCompression(), kgo.Lz4Compression(), kgo.ZstdCompression()}
	for _, codec := range codecs {
		producer, err := kgo.NewClient(kgo.SeedBrokers(f.cluster.ListenAddrs()...), kgo.ProducerBatchCompression(codec))
		f.must(err)
		record := &kgo.Record{Topic: topic, Value: value, Timestamp: stamp, Headers: []kgo.RecordHeader{{Key: "lang", Value: []byte("en")}}}
		f.must(producer.ProduceSync(t.Context(), record).FirstErr())
		producer.Close()
	}
	records := f.readAll()
	for _, r := range records {
		if !bytes.Equal(r.Value, value) || r.Key != nil || !r.Time.Equal(stamp) || r.Header("lang") != "en" {
			t.Errorf("got %+v", r)
		}
	}
	if len(records) != len(codecs) {
		t.Errorf("got %d records", len(records))
	}
}

func TestTheOldFormatIsRead(t *testing.T) {
	f := newFake(t, 1, nil)
	var encoded bytes.Buffer
	set := protocol.RecordSet{Version: 1, Records: protocol.NewRecordReader(
		protocol.Record{Value: protocol.NewBytes([]byte("first"))}, protocol.Record{Offset: 1, Value: protocol.NewBytes([]byte("second"))})}
	_, err := set.WriteTo(&encoded)
	f.must(err)
	script(f, kmsg.Fetch, func(request *kmsg.FetchRequest) kmsg.Response {
		answer := kmsg.FetchResponseTopicPartition{HighWatermark: 2, RecordBatches: encoded.Bytes()[4:]}
		return &kmsg.FetchResponse{Version: request.Version, Topics: []kmsg.FetchResponseTopic{{Partitions: []kmsg.FetchResponseTopicPartition{answer}}}}
	})
	if fetched := f.fetch(broker.Place{Offset: 1}); len(fetched.Records) != 1 || string(fetched.Records[0].Value) != "second" || fetched.Next.Offset != 2 {
		t.Errorf("got %+v", fetched)
	}
}

func TestAFollowerEndsOnACompactedTopic(t *testing.T) {
	f := newFake(t, 1, map[string]string{"cleanup.policy": "compact"})
	for range 3 {
		f.write(numbered(0, 10, 4))
	}
	f.write([]kafka.Message{{Topic: topic, Key: []byte("0")}, {Topic: topic, Key: []byte("1"), Value: []byte{}}})
	f.cluster.Compact()
	records, latest := f.readAll(), map[string][]byte{}
	for _, r := range records {
		latest[string(r.Key)] = r.Value
	}
	if len(records) > 12 || latest["0"] != nil || latest["1"] == nil || string(latest["9"]) != "0009" {
		t.Errorf("%d records leave %q", len(records), latest)
	}
}
