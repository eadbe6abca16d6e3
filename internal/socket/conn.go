// Package socket is a WebSocket that never blocks: its owner polls it, and later flushes it.
//
// Waking a goroutine for each message costs more than all the rest of a game, and a room needs
// inputs only at its tick. So on Linux a TCP socket is taken out of Go's poller, and is read once
// and written once a tick, with or without TLS. Any other connection gets two goroutines behind the same methods.
package socket

import (
	"bytes"
	"errors"
	"io"
	"net"
	"time"

	"github.com/gobwas/ws"

	"github.com/tickwire/tickwire/internal/warm"
	"github.com/tickwire/tickwire/internal/wire"
)

const (
	// maxPoll bounds the time that one peer can take from its room, and what it can send a tick.
	maxPoll = 128 << 10
	// maxFrames is far above what a stall piles up in one poll, and stops a flood of empty frames.
	maxFrames  = 4096
	maxUnsent  = 16 << 20
	keptBuffer = 16 << 10
)

// A stream moves bytes without waiting. Zero bytes and no error means "not now".
type stream interface {
	// read also returns when the last of the bytes arrived.
	read(buf []byte, now Moment) (n int, at time.Duration, err error)
	write(data []byte) (n int, err error)
	// idle reports whether all that was written has been handed to the kernel.
	idle() bool
	footprint(*warm.Set)
	close()
}

// A Handler takes a message, whose bytes are valid during the call. Rough is set if more came
// behind it, so that at is the arrival of those.
type Handler interface {
	Message(data []byte, at time.Duration, rough bool)
}

// A Conn is one side of a WebSocket. One goroutine at a time may use it.
type Conn struct {
	raw      net.Conn // between Accept and Start
	stream   stream
	state    ws.State
	limit    int
	partial  []byte // the start of a frame
	pieces   []byte // of a fragmented message
	pong     []byte // the answer that is owed, or nil
	out      bytes.Buffer
	polledAt time.Duration
	failure  *wire.Error

	source bytes.Reader
	header [ws.MaxHeaderSize]byte
}

var errLost = wire.Fail(wire.Lost, "the connection was closed")

// Accept returns the server's side of a connection that has been upgraded, with the first message,
// for which it waits until the connection's deadline. buffered is what the upgrade read too far.
// After an error, the Conn still needs closing.
func Accept(raw net.Conn, buffered []byte) (c *Conn, first []byte, err *wire.Error) {
	c = &Conn{state: ws.StateServerSide, limit: wire.MaxClientMessage, partial: buffered, raw: raw}
	buf := make([]byte, 1024)
	for read := 0; ; {
		message, rest, complete := c.next(c.partial)
		c.partial = rest
		switch {
		case c.failure != nil:
			return c, nil, c.failure
		case message != nil:
			return c, bytes.Clone(message), nil
		case read > 2*wire.MaxClientMessage:
			return c, nil, wire.Fail(wire.TooLarge, "the first message never ended")
		case !complete:
			n, err := raw.Read(buf)
			if errors.Is(err, net.ErrClosed) || errors.Is(err, io.EOF) {
				return c, nil, errLost
			} else if err != nil {
				return c, nil, wire.Fail(wire.Silent, "no first message came")
			}
			c.partial, read = append(c.partial, buf[:n]...), read+n
		}
	}
}

// Start ends the waiting that Accept does. With a channel, the Conn signals on it when there is
// something to poll; without, it takes the cheapest way that the system has.
func (c *Conn) Start(wake chan<- struct{}) {
	raw := c.raw
	_ = raw.SetDeadline(time.Time{}) // on a closed connection, the first read fails instead
	if c.raw = nil; wake == nil {
		c.stream = takeOver(raw)
	}
	if c.stream == nil {
		c.stream = newPumped(raw, raw, wake)
	}
}

// Client returns the client's side of a connection that has been upgraded.
func Client(raw net.Conn, from io.Reader) *Conn {
	return &Conn{state: ws.StateClientSide, limit: wire.MaxServerMessage, stream: newPumped(raw, from, nil)}
}

// Poll hands over each whole message that has arrived, using buf as scratch space. Once it or
// Flush has returned an error, only Close is of use.
func (c *Conn) Poll(now Moment, buf []byte, handler Handler) *wire.Error {
	for total, frames := 0, 0; c.failure == nil && (total < maxPoll || c.state.ClientSide()); {
		n, at, err := c.stream.read(buf, now)
		if err != nil {
			c.failure = errLost
		}
		if n == 0 && (c.polledAt != 0 || len(c.partial) == 0) { // Accept may have left whole frames
			break
		}
		at = max(at, c.polledAt) // in case the wall clock was set
		data := buf[:n]
		if len(c.partial) > 0 {
			c.partial = append(c.partial, data...)
			data = c.partial
		}
		for complete := true; complete && len(data) > 0; {
			var message []byte
			if message, data, complete = c.next(data); message != nil {
				handler.Message(message, at, len(data) > 0 || n == len(buf))
			}
			if frames++; frames > maxFrames && c.state.ServerSide() {
				c.failure, complete = wire.Fail(wire.TooFrequent, "thousands of frames came in one tick"), false
			}
		}
		c.keep(data)
		if total += n; n < len(buf) {
			break
		}
	}
	c.polledAt = now.Now
	return c.failure
}

// keep holds on to the start of a frame, without copying a long one again at every read.
func (c *Conn) keep(rest []byte) {
	switch {
	case len(rest) == len(c.partial): // it is the same bytes, or none
	case len(rest) == 0 && cap(c.partial) > keptBuffer:
		c.partial = nil
	default:
		c.partial = append(c.partial[:0], rest...)
	}
}

// next takes one frame off data, if it is all there, and returns the message that it ends, if any.
func (c *Conn) next(data []byte) (message, rest []byte, complete bool) {
	c.source.Reset(data)
	h, err := ws.ReadHeaderBuffer(&c.source, c.header[:])
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, data, false
	}
	if err == nil {
		err = ws.CheckHeader(h, c.state)
	}
	switch body := data[len(data)-c.source.Len():]; {
	case err != nil:
		c.failure = wire.Fail(wire.Malformed, "a WebSocket frame is invalid: "+err.Error())
	case h.OpCode == ws.OpText:
		c.failure = wire.Fail(wire.Malformed, "messages must be binary")
	case h.Length > int64(c.limit-len(c.pieces)) && !h.OpCode.IsControl():
		c.failure = wire.Fail(wire.TooLarge, "a message is over the limit of 64 kB")
	case h.Length <= int64(len(body)):
		if h.Masked {
			ws.Cipher(body[:h.Length], h.Mask, 0)
		}
		message = c.frame(h, body[:h.Length])
		return message, body[h.Length:], c.failure == nil
	}
	return nil, data, false
}

func (c *Conn) frame(h ws.Header, payload []byte) (message []byte) {
	switch {
	case h.OpCode == ws.OpClose:
		c.failure = errLost
	case h.OpCode == ws.OpPing:
		c.pong = append([]byte{}, payload...) // only the latest needs an answer
	case h.OpCode == ws.OpPong:
	case !h.Fin:
		c.pieces, c.state = append(c.pieces, payload...), c.state.Set(ws.StateFragmented)
	case c.state.Fragmented():
		message = append(append([]byte{}, c.pieces...), payload...)
		c.pieces, c.state = nil, c.state.Clear(ws.StateFragmented)
	default:
		message = payload
	}
	return message
}

// Send queues a message until the next Flush.
func (c *Conn) Send(message []byte) { c.queue(ws.OpBinary, message) }

func (c *Conn) queue(op ws.OpCode, payload []byte) {
	h := ws.Header{Fin: true, OpCode: op, Length: int64(len(payload)), Masked: c.state.ClientSide()}
	if h.Masked {
		h.Mask = ws.NewMask()
	}
	_ = ws.WriteHeaderBuffer(&c.out, h, c.header[:]) // a bytes.Buffer never fails
	if c.out.Write(payload); h.Masked {
		ws.Cipher(c.out.Bytes()[c.out.Len()-len(payload):], h.Mask, 0)
	}
}

// Flush writes as much as the socket takes now, and keeps the rest.
func (c *Conn) Flush() *wire.Error {
	if c.pong != nil {
		c.queue(ws.OpPong, c.pong)
		c.pong = nil
	}
	if err := c.write(); err != nil && c.failure == nil {
		c.failure = errLost
	} else if c.out.Len() > maxUnsent && c.failure == nil {
		c.failure = wire.Fail(wire.TooSlow, "over 16 MB have not been read")
	}
	return c.failure
}

func (c *Conn) write() error {
	if c.out.Len() == 0 {
		return nil
	}
	n, err := c.stream.write(c.out.Bytes())
	if c.out.Next(n); c.out.Len() == 0 && c.out.Cap() > keptBuffer {
		c.out = bytes.Buffer{}
	} else if c.out.Len() == 0 {
		c.out.Reset()
	}
	return err
}

// Close sends what is queued and a close frame that names the reason. It blocks for up to a
// second, because closing over unread bytes would reset the connection and lose those last words.
func (c *Conn) Close(reason wire.Reason) {
	const patience, pause = time.Second, 10 * time.Millisecond
	if c.stream == nil {
		c.Start(nil)
	}
	defer c.stream.close()
	c.queue(ws.OpClose, ws.NewCloseFrameBody(statusOf(reason), string(reason)))
	buf := make([]byte, 4096)
	for deadline := Now() + patience; Now() < deadline; time.Sleep(pause) {
		if c.write() != nil {
			return
		}
		sent := c.out.Len() == 0 && c.stream.idle()
		if c.failure != nil && c.failure != errLost {
			// The frames cannot be followed any more, so wait for the peer to hang up.
			if _, _, err := c.stream.read(buf, ReadClocks()); err != nil {
				return
			}
		} else if c.Poll(ReadClocks(), buf, discard{}) == errLost && sent {
			return
		}
	}
}

type discard struct{}

func (discard) Message([]byte, time.Duration, bool) {}

func statusOf(reason wire.Reason) ws.StatusCode {
	switch reason {
	case wire.Malformed:
		return ws.StatusProtocolError
	case wire.TooLarge:
		return ws.StatusMessageTooBig
	case wire.TooFrequent, wire.TooSlow:
		return ws.StatusPolicyViolation
	case wire.Crashed, wire.Stuck:
		return ws.StatusInternalServerError
	case wire.Shutdown:
		return ws.StatusGoingAway
	default:
		return ws.StatusNormalClosure
	}
}

// Footprint adds the memory that a poll and a flush use.
func (c *Conn) Footprint(set *warm.Set) {
	warm.Add(set, c)
	warm.AddSlice(set, c.out.AvailableBuffer())
	c.stream.footprint(set)
}
