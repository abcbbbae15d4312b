package broker

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// The layout of a batch, from https://kafka.apache.org/documentation/#recordbatch.
const (
	lengthAt, lengthEnd = 8, 12
	magicAt             = 16
	checkedFrom         = 21 // the checksum covers the rest

	logAppendTime = 1 << 3 // an attribute
	abortMarker   = 0      // the type of the control record that ends an aborted transaction
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// A batch is the records that a producer sent together, less any that compaction has removed.
type batch struct {
	records    []Record
	last       int64 // the offset of the last record that it ever had
	attributes protocol.Attributes
	producer   int64
}

// readCommitted adds the records from f.Next on. A broker sends aborted records too, with a list of
// where each aborted transaction begins; it lasts until its producer's abort marker.
func (f *Fetched) readCommitted(answer *kmsg.FetchResponseTopicPartition) error {
	aborted := answer.AbortedTransactions
	slices.SortFunc(aborted, func(a, b kmsg.FetchResponseTopicPartitionAbortedTransaction) int {
		return cmp.Compare(a.FirstOffset, b.FirstOffset)
	})
	aborting := map[int64]bool{} // by producer
	var b batch
	for data := answer.RecordBatches; len(data) > magicAt; {
		size := lengthEnd + int(binary.BigEndian.Uint32(data[lengthAt:]))
		if size > len(data) {
			break // a broker may cut the last batch short
		}
		if err := b.read(data[:size]); err != nil {
			return fmt.Errorf("the batch at offset %d of partition %d cannot be read: %w", f.Next.Offset, answer.Partition, err)
		}
		data = data[size:]
		for ; len(aborted) > 0 && aborted[0].FirstOffset <= b.last; aborted = aborted[1:] {
			aborting[aborted[0].ProducerID] = true
		}
		switch {
		case b.attributes.Control():
			if b.aborts() {
				delete(aborting, b.producer)
			}
		case !b.attributes.Transactional() || !aborting[b.producer]:
			f.Records = slices.Grow(f.Records, len(b.records))
			for _, r := range b.records {
				if r.Offset >= f.Next.Offset { // the first batch may begin earlier
					r.Partition, r.After = int(answer.Partition), Place{r.Offset + 1, f.Next.Log}
					f.Records = append(f.Records, r)
				}
			}
		}
		f.Next.Offset = max(f.Next.Offset, b.last+1)
	}
	return nil
}

// aborts reads a control record's key: a version and then a type, as int16s.
func (b *batch) aborts() bool {
	return len(b.records) > 0 && len(b.records[0].Key) == 4 && b.records[0].Key[3] == abortMarker
}

func (b *batch) read(data []byte) error {
	*b = batch{records: b.records[:0]}
	if len(data) > magicAt && data[magicAt] < 2 {
		return b.readOldFormat(data)
	}
	var header kmsg.RecordBatch
	if err := header.ReadFrom(data); err != nil {
		return err
	}
	if crc32.Checksum(data[checkedFrom:], castagnoli) != uint32(header.CRC) {
		return errors.New("its checksum is wrong")
	}
	b.last, b.producer = header.FirstOffset+int64(header.LastOffsetDelta), header.ProducerID
	b.attributes = protocol.Attributes(header.Attributes)
	if header.NumRecords == 0 {
		return nil
	}
	body, err := decompress(b.attributes, header.Records)
	if err != nil {
		return err
	}
	b.records = slices.Grow(b.records, max(0, min(int(header.NumRecords), len(body))))
	for range header.NumRecords {
		length, width := binary.Varint(body)
		if width <= 0 || length < 0 || length > int64(len(body)-width) {
			return io.ErrUnexpectedEOF
		}
		var raw kmsg.Record
		if err := raw.ReadFrom(body[:width+int(length)]); err != nil {
			return err
		}
		body = body[width+int(length):]
		stamp := header.FirstTimestamp + raw.TimestampDelta64
		if b.attributes&logAppendTime != 0 {
			stamp = header.MaxTimestamp
		}
		r := Record{Offset: header.FirstOffset + int64(raw.OffsetDelta), Key: raw.Key, Value: raw.Value}
		if stamp > 0 {
			r.Time = time.UnixMilli(stamp).UTC()
		}
		for _, h := range raw.Headers {
			r.Headers = append(r.Headers, kafka.Header(h))
		}
		b.records = append(b.records, r)
	}
	return nil
}

func decompress(attributes protocol.Attributes, data []byte) ([]byte, error) {
	compression := attributes.Compression()
	if compression == 0 {
		return data, nil
	}
	if compression.Codec() == nil {
		return nil, fmt.Errorf("its compression, number %d, is unknown", compression)
	}
	reader := compression.Codec().NewReader(bytes.NewReader(data))
	plain := bytes.NewBuffer(make([]byte, 0, 4*len(data)))
	_, err := plain.ReadFrom(reader)
	return plain.Bytes(), cmp.Or(err, reader.Close())
}

// readOldFormat reads a message set, which a log keeps if it was written in the format of Kafka 0.10.
func (b *batch) readOldFormat(data []byte) error {
	var set protocol.RecordSet
	sized := append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), data...)
	if _, err := set.ReadFrom(bytes.NewBuffer(sized)); err != nil || set.Records == nil {
		return cmp.Or(err, io.ErrUnexpectedEOF)
	}
	for {
		r, err := set.Records.ReadRecord()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		key, keyErr := protocol.ReadAll(r.Key)
		value, valueErr := protocol.ReadAll(r.Value)
		if err := cmp.Or(keyErr, valueErr); err != nil {
			return err
		}
		b.last, b.records = r.Offset, append(b.records, Record{Offset: r.Offset, Time: r.Time, Key: key, Value: value})
	}
}
