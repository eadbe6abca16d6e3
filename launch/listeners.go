package launch

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/tickwire/tickwire/internal/edge"
	"github.com/tickwire/tickwire/internal/serverflags"
	"github.com/tickwire/tickwire/server"
)

const (
	// shutdownGrace is how long requests in progress may take to finish.
	shutdownGrace = 3 * time.Second
	// plainPerPlayer is how many connections a browser opens to load a page.
	plainPerPlayer = 6
)

// listeners are a server's TCP ports. They are opened first, so that a mistake in one stops the
// server before it has taken any room.
type listeners struct {
	public, admin, redirect net.Listener // the last two may be nil

	proxies    edge.Proxies
	perAddress int
	log        *slog.Logger
	complaints rate.Sometimes
	serving    []*http.Server
	failed     chan error
}

func listen(flags *serverflags.Flags, logger *slog.Logger) (l *listeners, err error) {
	l = &listeners{
		perAddress: plainPerPlayer * flags.MaxPerAddress, log: logger,
		complaints: rate.Sometimes{Interval: 10 * time.Second}, failed: make(chan error, 4),
	}
	if l.proxies, err = edge.ParseProxies(flags.TrustProxy); err != nil {
		return nil, fmt.Errorf("--trust-proxy: %w", err)
	}
	if address, err := net.ResolveTCPAddr("tcp", flags.Admin); flags.Admin != "" && err == nil && !address.IP.IsLoopback() && flags.AdminToken == "" {
		return nil, errors.New("other machines can reach that --admin address, so it needs a token: set TICKWIRE_ADMIN_TOKEN, or use 127.0.0.1")
	}
	if l.public, err = flags.Listen(); err != nil {
		return nil, err
	}
	if l.admin, err = listenIfGiven("--admin", flags.Admin); err == nil {
		l.redirect, err = listenIfGiven("--redirect-addr", flags.RedirectAddr)
	}
	if err != nil {
		l.close()
		return nil, err
	}
	return l, nil
}

func listenIfGiven(flag, address string) (net.Listener, error) {
	if address == "" {
		return nil, nil
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%s takes a free HOST:PORT: %w", flag, err)
	}
	return listener, nil
}

// serve bounds every plain request. A connection that becomes a WebSocket sheds the limits.
func (l *listeners) serve(listener net.Listener, handler http.Handler, secure *tls.Config) {
	web := &http.Server{
		Handler:           handler,
		TLSConfig:         secure,
		ErrorLog:          log.New(httpErrors{l.log}, "", 0),
		MaxHeaderBytes:    64 << 10,
		ReadHeaderTimeout: 10 * time.Second, // and the TLS handshake
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      5 * time.Minute, // a game's download on a slow phone
		IdleTimeout:       2 * time.Minute,
		HTTP2:             &http.HTTP2Config{MaxConcurrentStreams: 100, WriteByteTimeout: time.Minute},
		ConnState: edge.LimitConnections(l.perAddress, l.proxies, func(address string) {
			l.complaints.Do(func() { l.log.Warn("refused a connection, since its address has too many", "address", address) })
		}),
	}
	l.serving = append(l.serving, web)
	go func() {
		if secure != nil {
			l.failed <- web.ServeTLS(server.Listener(listener), "", "")
		} else {
			l.failed <- web.Serve(listener)
		}
	}()
}

// behindProxies believes the proxies that are named. With none, it says once that one seems to be in
// front, since its players would share one limit. It is not for the admin address, where a page in a
// browser on the proxy's machine could then choose its own Host.
func (l *listeners) behindProxies(next http.Handler) http.Handler {
	if len(l.proxies) > 0 {
		return l.proxies.Resolve(next)
	}
	var once sync.Once
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if from, err := netip.ParseAddrPort(r.RemoteAddr); err == nil && r.Header.Get("X-Forwarded-For") != "" && (from.Addr().IsLoopback() || from.Addr().IsPrivate()) {
			once.Do(func() {
				l.log.Warn("a request came through a proxy; unless --trust-proxy names it, its players count as one address", "proxy", from.Addr())
			})
		}
		next.ServeHTTP(w, r)
	})
}

func (l *listeners) close() {
	ctx, cancel := context.WithTimeout(context.Background(), shutdownGrace)
	defer cancel()
	for _, web := range l.serving {
		if web.Shutdown(ctx) != nil {
			web.Close()
		}
	}
	for _, listener := range []net.Listener{l.public, l.admin, l.redirect} {
		if listener != nil {
			listener.Close()
		}
	}
}
