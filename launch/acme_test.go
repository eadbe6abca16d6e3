package launch

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"

	"github.com/letsencrypt/pebble/v2/ca"
	"github.com/letsencrypt/pebble/v2/db"
	"github.com/letsencrypt/pebble/v2/va"
	"github.com/letsencrypt/pebble/v2/wfe"
	"github.com/miekg/dns"

	"github.com/tickwire/tickwire/internal/serverflags"
)

// resolveToLoopback serves DNS in which every name is this machine.
func resolveToLoopback(t *testing.T) (address string) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { listener.Close() })
	go dns.ActivateAndServe(listener, nil, dns.HandlerFunc(func(w dns.ResponseWriter, query *dns.Msg) { //nolint:errcheck // it ends with the listener
		reply := new(dns.Msg).SetReply(query)
		if asked := query.Question[0]; asked.Qtype == dns.TypeA {
			reply.Answer = []dns.RR{must(dns.NewRR(asked.Name + " A 127.0.0.1"))}
		}
		_ = w.WriteMsg(reply)
	}))
	return listener.Addr().String()
}

// startPebble runs a certificate authority that makes its challenges at two addresses.
func startPebble(t *testing.T, plain, secure string) (directory *httptest.Server, roots *x509.CertPool) {
	t.Setenv("PEBBLE_VA_NOSLEEP", "1")
	t.Setenv("PEBBLE_WFE_NONCEREJECT", "0")
	port := func(address string) int { return int(netip.MustParseAddrPort(address).Port()) }
	quiet, memory := log.New(io.Discard, "", 0), db.NewMemoryStore()
	issuer := ca.New(quiet, memory, "", "ecdsa", 0, 1, map[string]ca.Profile{"default": {}})
	front := wfe.New(quiet, memory, va.New(quiet, port(plain), port(secure), false, resolveToLoopback(t), memory), issuer, []string{"pebble.test"}, false, false, 0, 0)
	directory = httptest.NewUnstartedServer(front.Handler())
	directory.TLS = &tls.Config{Certificates: []tls.Certificate{*loopbackCertificate("pebble")}}
	directory.StartTLS()
	t.Cleanup(directory.Close)
	roots = x509.NewCertPool()
	roots.AddCert(issuer.GetRootCert(0).Cert)
	return directory, roots
}

func TestACertificateIsObtainedByEitherChallengeAndKeptOverARestart(t *testing.T) {
	for _, challenge := range []string{"tls-alpn-01", "http-01"} {
		t.Run(challenge, func(t *testing.T) {
			blocked := httptest.NewServer(http.NotFoundHandler())
			defer blocked.Close()
			address, plain := freeAddress(), freeAddress()
			root, _ := writeCertificate(t, t.TempDir(), authority)
			args := []string{"--addr", address, "--data", t.TempDir(), "--domain", " Play.Example.Test. ", "--acme-root", root}
			challengedAt := []string{blocked.Listener.Addr().String(), address}
			if challenge == "http-01" {
				args, challengedAt = append(args, "--redirect-addr", plain), []string{plain, challengedAt[0]}
			}
			directory, roots := startPebble(t, challengedAt[0], challengedAt[1])
			args = append(args, "--acme-directory", directory.URL+wfe.DirectoryPath)

			for range 2 {
				l := start(t, args...)
				l.until("a page under the new certificate", func() bool {
					browser := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots, ServerName: "play.example.test"}}
					return strings.Contains(fetch(browser, http.MethodGet, "https://"+address), "start()")
				})
				l.stop()
				directory.Close()
			}
		})
	}
}

// It calls what checks the flags, and no server, which could go on to a real authority.
func TestMistakesInTheDomainFlagsAreNamed(t *testing.T) {
	loopback := &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 8080}
	for want, flags := range map[string]serverflags.Flags{
		"add --addr :443":           {},
		"https URL with no":         {ACMEDirectory: "https://ada:hunter2@127.0.0.1/dir"},
		"--acme-root: open missing": {ACMEDirectory: "https://127.0.0.1/dir", ACMERoot: "missing"},
	} {
		if _, err := describeAuthority(&flags, loopback); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for _, domain := range []string{"https://play.example.test", "*.example.test", "play.example.test:443", " "} {
		if _, err := parseDomains([]string{domain}); err == nil {
			t.Errorf("%q is taken for a domain", domain)
		}
	}
}
