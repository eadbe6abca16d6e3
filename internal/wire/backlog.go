package wire

import "github.com/tickwire/tickwire/internal/bits"

// A Backlog keeps a session's reliable messages until the other side has counted them, so that
// none is lost or repeated when the socket changes. The zero value is empty.
type Backlog struct {
	data      []byte
	ends      []int
	confirmed int64 // how many messages came before those that are kept
	sent      int   // how many of those kept are on the present socket
}

// Size returns how many bytes are kept.
func (b *Backlog) Size() int { return len(b.data) }

// Add copies a message to the end.
func (b *Backlog) Add(message []byte) {
	b.data = append(b.data, message...)
	b.ends = append(b.ends, len(b.data))
}

func (b *Backlog) start(i int) int {
	if i == 0 {
		return 0
	}
	return b.ends[i-1]
}

// Waiting reports whether a message is not yet on the socket.
func (b *Backlog) Waiting() bool { return b.sent < len(b.ends) }

// Next returns the first message that is not yet on the socket, or nil, and takes it as sent.
func (b *Backlog) Next() []byte {
	if !b.Waiting() {
		return nil
	}
	b.sent++
	return b.data[b.start(b.sent-1):b.ends[b.sent-1]]
}

// Confirm forgets the messages up to a count, and reports whether that many were ever sent.
func (b *Backlog) Confirm(count int64) bool {
	if count <= b.confirmed {
		return true
	}
	if count-b.confirmed > int64(b.sent) {
		return false
	}
	n := int(count - b.confirmed)
	cut := b.start(n)
	b.data, b.ends = b.data[:copy(b.data, b.data[cut:])], b.ends[:copy(b.ends, b.ends[n:])]
	for i := range b.ends {
		b.ends[i] -= cut
	}
	b.confirmed, b.sent = count, b.sent-n
	if len(b.data) == 0 && cap(b.data) > MaxClientMessage {
		b.data = nil // a level need not pin its memory for the whole session
	}
	return true
}

// Rewind prepares to send again, on a new socket, all that follows the first count messages.
// It reports whether it still has them.
func (b *Backlog) Rewind(count int64) bool {
	b.sent = len(b.ends)
	ok := count >= b.confirmed && b.Confirm(count)
	b.sent = 0
	return ok
}

// Settled returns how many messages have been confirmed.
func (b *Backlog) Settled() int64 { return b.confirmed }

// Total returns how many messages were ever added.
func (b *Backlog) Total() int64 { return b.confirmed + int64(len(b.ends)) }

// Code writes the backlog, or reads into an empty one, for a session that changes hands.
func (b *Backlog) Code(s bits.Stream) {
	bits.Number(s, &b.confirmed)
	for i := 0; s.Flag(i < len(b.ends)); i++ {
		if s.W != nil {
			s.W.Text(string(b.data[b.start(i):b.ends[i]]))
		} else {
			b.Add([]byte(s.R.Text()))
		}
	}
}
