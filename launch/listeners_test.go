package launch

import (
	"crypto/tls"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gobwas/ws"
)

// A pipeListener lets an HTTP server run on synctest's clock.
type pipeListener chan net.Conn

func (p pipeListener) Accept() (net.Conn, error) {
	if conn, open := <-p; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (p pipeListener) Addr() net.Addr { return &net.UnixAddr{} }

func (p pipeListener) Close() error { return nil }

func TestIdleAndHalfFinishedRequestsTimeOut(t *testing.T) {
	secure := &tls.Config{Certificates: []tls.Certificate{*loopbackCertificate("first")}}
	for name, c := range map[string]struct {
		secure *tls.Config
		sent   string
		want   time.Duration
	}{
		"nothing":            {nil, "", 10 * time.Second},
		"half a handshake":   {secure, "\x16\x03\x01", 10 * time.Second},
		"half of the header": {nil, "GET / HTTP/1.1\r\nHo", 10 * time.Second},
		"half of the body":   {nil, "POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\nhalf", 30 * time.Second},
		"no second request":  {nil, "GET / HTTP/1.1\r\nHost: a\r\n\r\n", 2 * time.Minute},
	} {
		synctest.Test(t, func(t *testing.T) {
			l, listener := &listeners{log: slog.New(slog.DiscardHandler), failed: make(chan error, 1)}, make(pipeListener)
			defer close(listener)
			l.serve(listener, http.NotFoundHandler(), c.secure)
			near, far := net.Pipe()
			defer near.Close()
			listener <- far
			began := time.Now()
			_ = near.SetDeadline(began.Add(time.Hour))
			must(io.WriteString(near, c.sent))
			if _, err := io.ReadAll(near); err != nil || time.Since(began) != c.want {
				t.Errorf("after %s, the connection ended in %v (%v), want %v", name, time.Since(began), err, c.want)
			}
			time.Sleep(time.Second) // net/http lingers before it closes
		})
	}
}

func TestSilentAndHalfFinishedSocketsTimeOut(t *testing.T) {
	t.Parallel()
	chain, key := writeCertificate(t, t.TempDir(), loopbackCertificate("first"))
	l := start(t, "--tls-cert", chain, "--tls-key", key)
	var conns []net.Conn
	for _, sent := range [][]byte{nil, hello()[:5], hello(), append(hello(), hello()[:5]...)} {
		conn, _, _, err := ws.Dial(t.Context(), "wss://"+l.address+"/tickwire/games/count/socket")
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		_ = conn.SetDeadline(time.Now().Add(patience))
		must(conn.Write(sent))
		conns = append(conns, conn)
	}
	for _, conn := range conns {
		heard, _ := io.ReadAll(conn)
		contains(t, string(heard), "timed-out")
	}
}

func TestOneAddressCannotHoldEveryPlainConnection(t *testing.T) {
	t.Parallel()
	l := start(t, "--max-per-address", "1")
	var held []net.Conn
	for range plainPerPlayer {
		held = append(held, must(net.Dial("tcp", l.address)))
		defer held[len(held)-1].Close()
	}
	lacks(t, get("http://"+l.address), "200 OK")
	l.waitForLog("its address has too many")
	held[0].Close()
	l.until("a place", func() bool { return strings.Contains(get("http://"+l.address), "200 OK") })
}

func TestForwardedHeadersCountOnlyFromANamedProxyAndNeverAtTheAdminAddress(t *testing.T) {
	t.Parallel()
	forwarded, admin := []string{"X-Forwarded-For", "192.0.2.1"}, freeAddress()
	alone := start(t)
	lacks(t, get("http://"+alone.address+"/whoami", forwarded...), "192.0.2.1")
	alone.waitForLog("unless --trust-proxy names it")
	lacks(t, get("http://"+start(t, "--trust-proxy", "10.0.0.0/8").address+"/whoami", forwarded...), "192.0.2.1")
	contains(t, get("http://"+start(t, "--trust-proxy", "127.0.0.1", "--admin", admin).address+"/whoami", forwarded...), "192.0.2.1")
	contains(t, get("http://"+admin+"/metrics", "Host", "other.example", "X-Forwarded-Host", "localhost"), " 403 ")
}

func TestThePublicAddressHasHealthAndNothingOfTheAdmins(t *testing.T) {
	t.Parallel()
	l := start(t, "--admin", freeAddress())
	for path, want := range map[string]string{"/healthz": " 200 ", "/readyz": " 200 ", "/metrics": " 404 ", "/debug/pprof/": " 404 ", "/debug/vars": " 404 "} {
		contains(t, get("http://"+l.address+path), want)
	}
}
