package launch

import (
	"bytes"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/alecthomas/kong"
	"github.com/gobwas/ws"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/internal/serverflags"
	"github.com/tickwire/tickwire/server"
)

const patience = 30 * time.Second

var (
	authority = issue(&x509.Certificate{IsCA: true, BasicConstraintsValid: true, Subject: pkix.Name{CommonName: "test"}}, nil)
	trusting  = &tls.Config{RootCAs: x509.NewCertPool()}
	counting  = tickwire.Game[struct{}]{Name: "count", Control: func(*tickwire.World, *tickwire.Player, struct{}) {}}
)

func TestMain(m *testing.M) {
	for _, variable := range os.Environ() { // which could name a real database or domain
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "TICKWIRE_") {
			os.Unsetenv(name)
		}
	}
	trusting.RootCAs.AddCert(authority.Leaf)
	ws.DefaultDialer.TLSConfig = trusting
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q should not be in:\n%s", part, text)
		}
	}
}

func issue(template *x509.Certificate, by *tls.Certificate) *tls.Certificate {
	key := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	if template.NotAfter = time.Now().Add(time.Hour); by == nil {
		by = &tls.Certificate{Leaf: template, PrivateKey: key}
	}
	der := must(x509.CreateCertificate(rand.Reader, template, by.Leaf, key.Public(), by.PrivateKey))
	return &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key, Leaf: must(x509.ParseCertificate(der))}
}

func loopbackCertificate(name string) *tls.Certificate {
	return issue(&x509.Certificate{Subject: pkix.Name{CommonName: name}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}, authority)
}

func writeFile(t *testing.T, path string, data []byte) string {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func writeCertificate(t *testing.T, folder string, c *tls.Certificate) (chain, key string) {
	return writeFile(t, filepath.Join(folder, "chain.pem"), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: c.Certificate[0]})),
		writeFile(t, filepath.Join(folder, "key.pem"), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(c.PrivateKey))}))
}

func freeAddress() string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	return listener.Addr().String()
}

// A launched server runs in this process, as its main function would run it.
type launched struct {
	t       *testing.T
	address string
	cancel  context.CancelFunc
	ended   chan struct{}
	err     error
	mu      sync.Mutex
	written bytes.Buffer
}

// attempt returns once the server has been set up, or has failed.
func attempt(t *testing.T, args ...string) *launched {
	var flags serverflags.Flags
	must(kong.Must(&flags).Parse(append([]string{"--addr", freeAddress(), "--data", t.TempDir()}, args...)))
	ctx, cancel := context.WithCancel(context.Background())
	l, setUp := &launched{t: t, address: flags.Addr, cancel: cancel, ended: make(chan struct{})}, make(chan struct{})
	program := Program{
		Games: []tickwire.AnyGame{counting},
		Files: fstest.MapFS{
			"files/manifest.json": {Data: []byte(`{"/": {"Blob": "page", "ContentType": "text/html"}}`)},
			"files/page":          {Data: []byte(`<script>start()</script>`)},
		},
		Setup: func(_ *server.Server, mux *http.ServeMux) error {
			mux.HandleFunc("/whoami", func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.RemoteAddr) })
			close(setUp)
			return nil
		},
	}
	go func() {
		defer close(l.ended)
		l.err = program.serve(ctx, &flags, newLogger(l, &flags))
	}()
	t.Cleanup(l.stop)
	select {
	case <-setUp:
	case <-l.ended:
	}
	return l
}

func start(t *testing.T, args ...string) *launched {
	t.Helper()
	l := attempt(t, args...)
	select {
	case <-l.ended:
		t.Fatal(l.err)
	default:
	}
	return l
}

// refuses checks that a server does not start, and returns all that it said.
func refuses(t *testing.T, want string, args ...string) string {
	t.Helper()
	l := attempt(t, args...)
	if l.stop(); l.err == nil {
		t.Fatalf("the server started with %q", args)
	}
	contains(t, l.err.Error(), want)
	return l.err.Error() + l.log()
}

func (l *launched) stop() {
	l.cancel()
	<-l.ended
}

func (l *launched) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.written.Write(line)
}

func (l *launched) log() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.written.String()
}

func (l *launched) until(what string, done func() bool) {
	l.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			l.t.Fatalf("gave up waiting for %s; the log is:\n%s", what, l.log())
		}
	}
}

func (l *launched) waitForLog(text string) {
	l.t.Helper()
	l.until(text, func() bool { return strings.Contains(l.log(), text) })
}

// play joins at a URL, and stays for some snapshots.
func (l *launched) play(url string) { l.playAs(url, "") }

func (l *launched) playAs(url, token string) {
	l.t.Helper()
	ctx, cancel := context.WithTimeout(l.t.Context(), patience)
	defer cancel()
	room, err := client.Join(ctx, url, counting, client.Options{Token: token})
	if err != nil {
		l.t.Fatal(err)
	}
	defer room.Leave()
	l.until("snapshots", func() bool { return room.Update() == nil && room.Stats().Snapshots >= 3 })
}

// fetch returns the status line, headers and body of a response, or the error. Headers come in pairs.
func fetch(transport *http.Transport, method, url string, headers ...string) string {
	if transport == nil {
		transport = &http.Transport{TLSClientConfig: trusting.Clone(), ForceAttemptHTTP2: true}
	}
	defer transport.CloseIdleConnections()
	request := must(http.NewRequest(method, url, nil))
	for i := 0; i < len(headers); i += 2 {
		if request.Header.Add(headers[i], headers[i+1]); headers[i] == "Host" {
			request.Host = headers[i+1]
		}
	}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	var text strings.Builder
	_ = response.Write(&text)
	return text.String()
}

func get(url string, headers ...string) string { return fetch(nil, http.MethodGet, url, headers...) }
