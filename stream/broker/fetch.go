package broker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol"
	"github.com/segmentio/kafka-go/protocol/fetch"

	"hybridseg/internal/access"
	"hybridseg/internal/slab"
)

const (
	fetchBytes = 1 << 20 // a broker sends more if the first batch is larger
	fetchWait  = 250 * time.Millisecond

	abortMarker = 0 // the type of the control record that ends an aborted transaction
)

// A Record is one record of a partition.
type Record struct {
	Partition  int
	Offset     int64
	Time       time.Time
	Key, Value []byte
	Headers    []kafka.Header
	After      Place // where to go on after it
}

// Header returns the value of a header, or "".
func (r Record) Header(key string) string {
	for _, h := range r.Headers {
		if h.Key == key {
			return string(h.Value)
		}
	}
	return ""
}

// A Place is a point in a partition. It can be stored, and given to [Fetch] by another process.
type Place struct {
	Offset int64
	Log    string // identifies the log in which Offset is meant; "" is unknown, and always accepted
}

// A Gap says that a [Place] is no longer in the log.
type Gap struct {
	Lost    int64  // offsets known to be lost, at least 1
	Rewound bool   // the offsets from [Fetched.Next] on now name other records
	Detail  string // for the operator
}

// A Fetched is a stretch of a partition.
type Fetched struct {
	Records []Record
	Gap     *Gap  // if the place asked for is no longer in the log
	Next    Place // where to go on: past the records, and any markers and aborted records after them
	End     int64 // the partition's [End] at the time

	memory *slab.Slab[byte] // of the keys and values
}

// spareMemory saves a busy consumer from making and collecting a copy of its whole topic.
var spareMemory = sync.Pool{New: func() any { return new(slab.Slab[byte]) }}

// Release lends the memory of the records' keys and values to a later fetch. It is optional.
func (f *Fetched) Release() {
	if f.memory != nil {
		spareMemory.Put(f.memory)
	}
	f.Records, f.memory = nil, nil
}

// Fetch returns the committed records from an offset on. It waits a moment if there are none.
func Fetch(ctx context.Context, k *access.Kafka, topic string, partition int, from Place) (Fetched, error) {
	offset := from.Offset
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	// Client.Fetch would drop the list of aborted transactions.
	message, err := k.Transport.RoundTrip(ctx, kafka.TCP(k.Brokers...), &fetch.Request{
		ReplicaID: -1, SessionID: -1, SessionEpoch: -1,
		MaxWaitTime: int32(fetchWait.Milliseconds()), MinBytes: 1, MaxBytes: fetchBytes,
		IsolationLevel: int8(kafka.ReadCommitted),
		Topics: []fetch.RequestTopic{{Topic: topic, Partitions: []fetch.RequestPartition{{
			Partition: int32(partition), FetchOffset: offset, PartitionMaxBytes: fetchBytes,
			CurrentLeaderEpoch: -1, LogStartOffset: -1,
		}}}},
	})
	if err != nil {
		return Fetched{}, k.Explain(err)
	}
	response := message.(*fetch.Response)
	if response.ErrorCode != 0 {
		return Fetched{}, k.Explain(kafka.Error(response.ErrorCode))
	}
	if len(response.Topics) == 0 || len(response.Topics[0].Partitions) == 0 {
		return Fetched{Next: from, End: offset + 1}, nil
	}
	answer := &response.Topics[0].Partitions[0]
	if kafka.Error(answer.ErrorCode) == kafka.OffsetOutOfRange {
		start, err := OffsetsIn(ctx, k, topic, Start, partition)
		if err != nil {
			return Fetched{}, err
		}
		gap := &Gap{Lost: max(1, start[0]-offset), Rewound: start[0] < offset, Detail: fmt.Sprintf("topic %s no longer has offset %d", topic, offset)}
		return Fetched{Gap: gap, Next: Place{Offset: start[0]}, End: start[0] + 1}, nil
	}
	if answer.ErrorCode != 0 {
		return Fetched{}, k.Explain(kafka.Error(answer.ErrorCode))
	}
	fetched, err := committed(answer, offset)
	return fetched, k.Explain(err)
}

// committed reads a fetch's batches. A broker sends aborted records too, with a list of where each
// aborted transaction begins; it lasts until its producer's abort marker.
func committed(answer *fetch.ResponsePartition, offset int64) (Fetched, error) {
	fetched := Fetched{Next: Place{Offset: offset}, End: answer.HighWatermark}
	stream, ok := answer.RecordSet.Records.(*protocol.RecordStream)
	if !ok {
		return fetched, nil
	}
	// Compaction can leave a batch with no records, which must still be stepped over.
	fetched.Next.Offset++
	fetched.memory = spareMemory.Get().(*slab.Slab[byte])
	fetched.memory.Reset(1) // some room, so that an empty value is not nil
	aborted := slices.SortedFunc(slices.Values(answer.AbortedTransactions), func(a, b fetch.ResponseTransaction) int {
		return cmp.Compare(a.FirstOffset, b.FirstOffset)
	})
	aborting := map[int64]bool{} // by producer
	reach := func(offset int64) {
		for ; len(aborted) > 0 && aborted[0].FirstOffset <= offset; aborted = aborted[1:] {
			aborting[aborted[0].ProducerID] = true
		}
	}
	for _, batch := range stream.Records {
		records, err := fetched.readBatch(batch, int(answer.Partition))
		if err != nil {
			return Fetched{}, err
		}
		if len(records) == 0 {
			continue
		}
		last := records[len(records)-1]
		fetched.Next.Offset = max(fetched.Next.Offset, last.Offset+1)
		reach(last.Offset)
		switch batch := batch.(type) {
		case *protocol.ControlBatch:
			if len(last.Key) == 4 && last.Key[3] == abortMarker { // a version, then a type, as int16s
				delete(aborting, batch.ProducerID)
			}
			continue
		case *protocol.RecordBatch:
			if batch.Attributes.Transactional() && aborting[batch.ProducerID] {
				continue
			}
		}
		// The first batch may begin before the offset.
		fetched.Records = append(fetched.Records, slices.DeleteFunc(records, func(r Record) bool { return r.Offset < offset })...)
	}
	return fetched, nil
}

func (f *Fetched) readBatch(batch protocol.RecordReader, partition int) ([]Record, error) {
	var records []Record
	for {
		r, err := batch.ReadRecord()
		if errors.Is(err, io.EOF) {
			return records, nil
		}
		if err != nil {
			return nil, err
		}
		key, keyErr := f.readAndClose(r.Key)
		value, valueErr := f.readAndClose(r.Value)
		if err := cmp.Or(keyErr, valueErr); err != nil {
			return nil, err
		}
		records = append(records, Record{partition, r.Offset, r.Time, key, value, r.Headers, Place{Offset: r.Offset + 1}})
	}
}

func (f *Fetched) readAndClose(b protocol.Bytes) ([]byte, error) {
	if b == nil {
		return nil, nil
	}
	data := f.memory.Take(b.Len())
	_, err := io.ReadFull(b, data)
	return data, cmp.Or(err, b.Close())
}
