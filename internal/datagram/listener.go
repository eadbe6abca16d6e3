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
}

// NewListener returns a listener that offers nothing until it serves.
func NewListener() *Listener {
	l := &Listener{}
	l.server.H3 = &http3.Server{
		Handler:    http.HandlerFunc(l.accept),
		QUICConfig: quicConfig(),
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

// Serve accepts sessions on a UDP socket until Close.
func (l *Listener) Serve(conn net.PacketConn) error {
	address, ok := conn.LocalAddr().(*net.UDPAddr)
	if !ok {
		return errors.New("WebTransport needs a UDP socket")
	}
	l.address.Store(address)
	defer l.address.Store(nil)
	if err := l.server.Serve(conn); !errors.Is(err, context.Canceled) && !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// Close ends every session.
func (l *Listener) Close() error { return l.server.Close() }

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
