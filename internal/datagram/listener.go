package datagram

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"

	"github.com/tickwire/tickwire/internal/wire"
)

// A Listener is a server's side of everyone's datagrams.
type Listener struct {
	server       webtransport.Server
	certificates certificates
	address      atomic.Pointer[net.UDPAddr]
	offers       sync.Map // token to *Peer
	ctx          context.Context
	cancel       context.CancelFunc
	serving      sync.RWMutex // read-locked by Serve, so that Close can wait for it
}

// NewListener returns a listener that offers nothing until it serves.
func NewListener() *Listener {
	l := &Listener{}
	l.ctx, l.cancel = context.WithCancel(context.Background())
	l.server.H3 = &http3.Server{
		Handler: http.HandlerFunc(l.accept),
		TLSConfig: &tls.Config{
			NextProtos: []string{http3.NextProtoH3},
			GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
				pair, err := l.certificates.at(time.Now())
				if err != nil {
					return nil, err
				}
				return pair.current, nil
			},
		},
	}
	// Only a page that passed the WebSocket's origin check can have a token.
	l.server.CheckOrigin = func(*http.Request) bool { return true }
	return l
}

// Serve accepts sessions on a UDP socket until Close. It has its own loop, because the library's
// Serve races with a Close that comes as it starts.
func (l *Listener) Serve(conn net.PacketConn) error {
	address, ok := conn.LocalAddr().(*net.UDPAddr)
	if !ok {
		return errors.New("WebTransport needs a UDP socket")
	}
	l.serving.RLock()
	defer l.serving.RUnlock()
	if l.ctx.Err() != nil {
		return nil
	}
	config := quicConfig()
	config.RequireStreamCreditRelease = true
	arrivals, err := quic.ListenEarly(conn, l.server.H3.TLSConfig, config)
	if err != nil {
		return err
	}
	var sessions sync.WaitGroup
	defer sessions.Wait()
	defer arrivals.Close()
	l.address.Store(address)
	defer l.address.Store(nil)
	for {
		arrived, err := arrivals.Accept(l.ctx)
		if errors.Is(err, context.Canceled) {
			return nil
		} else if err != nil {
			return err
		}
		sessions.Go(func() { _ = l.server.ServeQUICConn(arrived) }) // its client stays on WebSocket
	}
}

// Close ends every session, and returns once the socket is no longer used.
func (l *Listener) Close() error {
	err := l.server.Close() // first, so that clients are told
	l.cancel()
	l.serving.Lock()
	defer l.serving.Unlock()
	return err
}

// Offer returns a peer, and the message by which one client can reach it once.
// If the listener is not serving, there is no peer and the message has no token.
func (l *Listener) Offer() (*Peer, wire.Message) {
	offer, address := wire.Message{Type: wire.Offer}, l.address.Load()
	if address == nil {
		return nil, offer
	}
	pair, err := l.certificates.at(time.Now())
	if err != nil {
		return nil, offer
	}
	peer, token := newPeer(), rand.Text()
	l.offers.Store(token, peer)
	context.AfterFunc(peer.ctx, func() { l.offers.Delete(token) })
	offer.Token, offer.Port, offer.Payload, offer.Name = token, address.Port, pair.hashes, "127.0.0.1"
	if address.IP.Equal(net.IPv6loopback) {
		offer.Name = "[::1]"
	}
	return peer, offer
}

func (l *Listener) accept(w http.ResponseWriter, r *http.Request) {
	peer, offered := l.offers.LoadAndDelete(r.URL.Query().Get("token"))
	if !offered || r.URL.Path != path {
		http.Error(w, "the token is unknown or has been used", http.StatusForbidden)
		return
	}
	session, err := l.server.Upgrade(w, r)
	if err != nil {
		http.Error(w, "not a WebTransport request", http.StatusBadRequest)
		return
	}
	peer.(*Peer).run(session)
}
