package broker

import (
	"crypto/sha256"
	"fmt"

	"github.com/segmentio/kafka-go"
)

// unfinished describes a write that failed. A caller that gives up on a stalled partition soon asks
// for the same again, and the other partitions must not get their records each time.
type unfinished struct {
	digest       [sha256.Size]byte // of its messages
	acknowledged []bool            // by message
}

// resume returns, by topic, the messages that are still to be sent.
func (w *Writer) resume(messages []kafka.Message) map[string][]*kafka.Message {
	w.mutex.Lock()
	last := w.unfinished
	w.unfinished = unfinished{}
	w.mutex.Unlock()
	count := len(last.acknowledged)
	if count > len(messages) || digest(messages[:count]) != last.digest {
		count = 0
	}
	pending := map[string][]*kafka.Message{}
	for i := range messages {
		if i >= count || !last.acknowledged[i] {
			pending[messages[i].Topic] = append(pending[messages[i].Topic], &messages[i])
		}
	}
	return pending
}

// suspend remembers how far a write has got.
func (w *Writer) suspend(messages []kafka.Message, pending map[string][]*kafka.Message) {
	unsent := map[*kafka.Message]bool{}
	for _, ofTopic := range pending {
		for _, m := range ofTopic {
			unsent[m] = true
		}
	}
	last := unfinished{digest(messages), make([]bool, len(messages))}
	for i := range messages {
		last.acknowledged[i] = !unsent[&messages[i]]
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.unfinished = last
}

func digest(messages []kafka.Message) [sha256.Size]byte {
	hash := sha256.New()
	for _, m := range messages {
		fmt.Fprintf(hash, "%q %q %q %t %q\n", m.Topic, m.Key, m.Value, m.Value == nil, m.Headers)
	}
	return [sha256.Size]byte(hash.Sum(nil))
}
