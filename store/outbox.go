package store

import (
	"context"
	"fmt"
	"strconv"

	"github.com/klauspost/compress/s2"

	"hybridseg/internal/envelope"
)

// An Outbox is a publication that has been computed but not confirmed. It is kept in parts, because
// Redis limits a string to 512 MB, and a script holds several copies of its arguments.
type Outbox struct {
	Head  []byte
	Parts [][]byte // nil for those that have been sent
}

const (
	outboxKey = "parts"
	headField = "head"
)

// PutOutbox fixes the next publication before any of it is sent, so that whoever sends it again
// sends the same. It fails with [ErrStale] if there is one already.
func (l *Lease) PutOutbox(ctx context.Context, outbox Outbox) error {
	put := func(field string, data []byte) error {
		_, err := l.store.run(ctx, "outbox_put", l.store.keys(outboxKey), l.token, field, packing.Seal(s2.Encode(nil, data)), len(outbox.Parts))
		return err
	}
	for number, part := range outbox.Parts {
		if err := put(strconv.Itoa(number), part); err != nil {
			return err
		}
	}
	return put(headField, outbox.Head) // last, since it is what makes the others count
}

// Outbox returns the publication that is waiting to be confirmed, or nil.
func (l *Lease) Outbox(ctx context.Context) (*Outbox, error) {
	reply, err := l.store.run(ctx, "outbox_unsent", l.store.keys(outboxKey), l.token)
	if err != nil || len(reply) == 0 {
		return nil, err
	}
	var f fields
	sent, all := int(f.parse(reply[0])), int(f.parse(reply[1]))
	if f.err != nil || sent > all {
		return nil, fmt.Errorf("%w: the outbox is damaged", ErrUnreadable)
	}
	outbox := &Outbox{Parts: make([][]byte, all)}
	outbox.Head, err = l.outboxField(ctx, headField)
	for number := sent; number < all && err == nil; number++ {
		outbox.Parts[number], err = l.outboxField(ctx, strconv.Itoa(number))
	}
	return outbox, err
}

func (l *Lease) outboxField(ctx context.Context, field string) ([]byte, error) {
	packed, err := l.store.server.values(ctx, l.store.key(outboxKey), field)
	if err != nil {
		return nil, err
	}
	return unpack(packed[0])
}

// Sent notes that the next part is safe in Kafka, so that nobody sends it again.
func (l *Lease) Sent(ctx context.Context, part int) error {
	_, err := l.store.run(ctx, "outbox_sent", l.store.keys(outboxKey), l.token, part)
	return err
}

// DropOutbox gives up a publication that can never be sent, so that it is computed again.
func (l *Lease) DropOutbox(ctx context.Context) error {
	_, err := l.store.run(ctx, "outbox_drop", l.store.keys(outboxKey, format1OutboxKey), l.token)
	return err
}

const format1OutboxKey = "outbox"

// OutboxOfFormat1 returns the one string in which format 1 kept a publication.
func (l *Lease) OutboxOfFormat1(ctx context.Context) ([]byte, error) {
	sealed, err := l.store.server.get(ctx, l.store.key(format1OutboxKey))
	if err != nil {
		return nil, err
	}
	return unpack(sealed)
}

// packing wraps an S2 block. An outbox is soon deleted, so speed counts for more than size.
var packing = envelope.Format{Magic: "HSEGBRIF", Version: 1}

func unpack(sealed string) ([]byte, error) {
	block, _, err := packing.Open([]byte(sealed))
	if err != nil { // its advice is about files
		return nil, fmt.Errorf("%w: the outbox fails its checksum", ErrUnreadable)
	}
	return readable(s2.Decode(nil, block))
}
