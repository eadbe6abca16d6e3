// Package datagram carries a session's inputs and snapshots over WebTransport.
//
// It adds nothing but datagrams: a session is joined, and all that is reliable travels, over its
// WebSocket. The certificate is self-signed, and trusted by a hash that comes over that WebSocket.
package datagram

import (
	"bytes"
	"context"
	"sync"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/webtransport-go"

	"github.com/tickwire/tickwire/internal/socket"
)

const (
	path = "/tickwire/datagrams"
	// queued is how many datagrams may wait each way. Any more are lost, as on a full link.
	queued = 64
)

func quicConfig() *quic.Config {
	return &quic.Config{
		EnableDatagrams: true, EnableStreamResetPartialDelivery: true,
		InitialPacketSize: 1200, // gets through VPNs
		MaxIdleTimeout:    10 * time.Second,
	}
}

// A Peer is one end of a session's datagrams. Poll and Send never block, and do nothing until the
// WebTransport session is up or after it has ended.
type Peer struct {
	in     chan arrival
	out    chan []byte
	ctx    context.Context
	cancel context.CancelCauseFunc
}

type arrival struct {
	data []byte
	at   time.Duration
}

func newPeer() *Peer {
	ctx, cancel := context.WithCancelCause(context.Background())
	return &Peer{make(chan arrival, queued), make(chan []byte, queued), ctx, cancel}
}

// Poll hands over each datagram that has arrived.
func (p *Peer) Poll(receive func(data []byte, at time.Duration)) {
	for range len(p.in) {
		next := <-p.in
		receive(next.data, next.at)
	}
}

// Send queues a copy of a datagram.
func (p *Peer) Send(data []byte) {
	select {
	case p.out <- bytes.Clone(data):
	default:
	}
}

// Err returns why the peer has ended, or nil.
func (p *Peer) Err() error { return context.Cause(p.ctx) }

// Close ends the peer without waiting.
func (p *Peer) Close() { p.cancel(nil) }

// run pumps datagrams until either side ends.
func (p *Peer) run(session *webtransport.Session) {
	var writer sync.WaitGroup
	writer.Go(func() {
		for {
			select {
			case data := <-p.out:
				_ = session.SendDatagram(data) // lost; the reader hears if the session has ended
			case <-p.ctx.Done():
				return
			}
		}
	})
	for {
		data, err := session.ReceiveDatagram(p.ctx)
		if err != nil {
			p.cancel(err)
			break
		}
		select {
		case p.in <- arrival{data, socket.Now()}:
		default:
		}
	}
	_ = session.CloseWithError(0, "")
	writer.Wait()
}
