package socket

import (
	"bytes"
	"io"
	"net"
	"sync"
	"time"

	"github.com/tickwire/tickwire/internal/warm"
)

const pumpLimit = 64 << 10

// A pumped stream works on any connection. A goroutine on each side does the waiting, and the
// lock is held only to copy bytes.
type pumped struct {
	conn net.Conn
	wake chan<- struct{}

	mu                sync.Mutex
	drained, filled   sync.Cond
	in, out           bytes.Buffer
	at                time.Duration
	writing, closed   bool
	readErr, writeErr error
	pumps             sync.WaitGroup
}

func newPumped(conn net.Conn, from io.Reader, wake chan<- struct{}) *pumped {
	p := &pumped{conn: conn, wake: wake}
	p.drained.L, p.filled.L = &p.mu, &p.mu
	p.pumps.Go(func() { p.pumpIn(from) })
	p.pumps.Go(p.pumpOut)
	return p
}

func (p *pumped) pumpIn(from io.Reader) {
	buf := make([]byte, 2048)
	for more := true; more; {
		n, err := from.Read(buf)
		at := Now()
		p.mu.Lock()
		p.in.Write(buf[:n])
		p.at, p.readErr = at, err
		p.signal()
		for p.in.Len() >= pumpLimit && !p.closed {
			p.drained.Wait()
		}
		more = err == nil && !p.closed
		p.mu.Unlock()
	}
}

func (p *pumped) signal() {
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

func (p *pumped) pumpOut() {
	var batch bytes.Buffer
	p.mu.Lock()
	defer p.mu.Unlock()
	for p.writeErr == nil {
		for p.out.Len() == 0 && !p.closed {
			p.filled.Wait()
		}
		if p.closed {
			return
		}
		batch, p.out, p.writing = p.out, batch, true
		wasFull := batch.Len() >= pumpLimit
		p.mu.Unlock()
		_, err := batch.WriteTo(p.conn)
		p.mu.Lock()
		if p.writing, p.writeErr = false, err; wasFull {
			p.signal()
		}
	}
}

func (p *pumped) read(buf []byte, _ Moment) (int, time.Duration, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.in.Len() == 0 {
		return 0, 0, p.readErr
	}
	n, _ := p.in.Read(buf)
	if p.drained.Signal(); p.in.Len() > 0 || p.readErr != nil {
		p.signal()
	}
	return n, p.at, nil
}

func (p *pumped) write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	n, _ := p.out.Write(data[:min(len(data), pumpLimit-p.out.Len())])
	p.filled.Signal()
	return n, p.writeErr
}

func (p *pumped) idle() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.out.Len() == 0 && !p.writing
}

func (p *pumped) close() {
	p.mu.Lock()
	p.closed = true
	p.drained.Signal()
	p.filled.Signal()
	p.mu.Unlock()
	_ = p.conn.SetDeadline(time.Now()) // or TLS would wait to send its own goodbye
	_ = p.conn.Close()
	p.pumps.Wait()
}

// footprint adds nothing, since other goroutines write to all of it.
func (p *pumped) footprint(*warm.Set) {}
