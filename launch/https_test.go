package launch

import (
	"crypto/tls"
	"runtime"
	"testing"

	"github.com/gobwas/ws"

	"github.com/tickwire/tickwire/internal/bits"
	"github.com/tickwire/tickwire/internal/wire"
)

func TestHTTPSServesPagesAndPlayAndPlainHTTPLeadsToIt(t *testing.T) {
	t.Parallel()
	chain, key := writeCertificate(t, t.TempDir(), loopbackCertificate("first"))
	plain := freeAddress()
	l := start(t, "--tls-cert", chain, "--tls-key", key, "--redirect-addr", plain)
	l.play("https://" + l.address)
	page := get("https://" + l.address)
	contains(t, page, "HTTP/2.0 200", "start()")
	lacks(t, page, "Strict-Transport-Security")
	contains(t, get("https://"+l.address, "Host", "play.example"), "Strict-Transport-Security")
	contains(t, get("http://"+plain+"/a%2Fb?room=AB"), " 308 ", "Location: https://"+l.address+"/a%2Fb?room=AB\r")
	contains(t, get("http://"+plain+"//elsewhere.example", "Host", "play.example"), "Location: https://play.example//elsewhere.example\r")
}

func TestARenewedCertificateIsTakenUpAndABrokenOneIsNot(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	chain, key := writeCertificate(t, folder, loopbackCertificate("first"))
	l := start(t, "--tls-cert", chain, "--tls-key", key)
	served := func() string {
		conn := must(tls.Dial("tcp", l.address, trusting))
		defer conn.Close()
		return conn.ConnectionState().PeerCertificates[0].Subject.CommonName
	}
	writeFile(t, chain, []byte("half written"))
	contains(t, served(), "first")
	l.waitForLog("the old one stays")
	writeCertificate(t, folder, loopbackCertificate("second"))
	l.until("the new certificate", func() bool { return served() == "second" })
}

func hello() []byte {
	m := wire.Message{Type: wire.Hello, Version: wire.Version, Schema: must(counting.Compile()).Hash}
	return ws.MustCompileFrame(ws.MaskFrame(ws.NewBinaryFrame(m.Encode(&bits.Writer{}))))
}

// It is not parallel, since it counts goroutines.
func TestAPlayerOverTLSTakesNoGoroutine(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has the polled path")
	}
	const players = 48
	chain, key := writeCertificate(t, t.TempDir(), loopbackCertificate("first"))
	l := start(t, "--tls-cert", chain, "--tls-key", key)
	l.play("https://" + l.address)
	before := runtime.NumGoroutine()
	for range players {
		conn, _, _, err := ws.Dial(t.Context(), "wss://"+l.address+"/tickwire/games/count/socket")
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		must(conn.Write(hello()))
		must(ws.ReadHeader(conn))
	}
	l.until("the handshakes to end", func() bool { return runtime.NumGoroutine() < before+players/2 })
	lacks(t, l.log(), "timed-out")
}

func TestMistakesInTheFlagsAreNamed(t *testing.T) {
	t.Parallel()
	chain, key := writeCertificate(t, t.TempDir(), loopbackCertificate("first"))
	_, otherKey := writeCertificate(t, t.TempDir(), loopbackCertificate("other"))
	for want, args := range map[string][]string{
		"go together":                      {"--tls-cert", chain},
		"does not match":                   {"--tls-cert", chain, "--tls-key", otherKey},
		"reading the certificate":          {"--tls-cert", chain + ".missing", "--tls-key", key},
		"needs --tls-cert or --domain":     {"--redirect-addr", "127.0.0.1:0"},
		"neither an address nor a network": {"--trust-proxy", "nginx"},
		"--admin takes a free HOST:PORT":   {"--admin", "9090"},
		"so it needs a token":              {"--admin", ":0"},
		"at least 16 characters":           {"--admin", "127.0.0.1:0", "--admin-token", "short"},
		"a directive and its sources":      {"--csp", "https://cdn.example"},
	} {
		refuses(t, want, args...)
	}
}
