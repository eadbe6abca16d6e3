package launch

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/tickwire/tickwire/internal/serverflags"
)

// https is where a server's certificate comes from.
type https struct {
	config *tls.Config // nil for plain HTTP
	plain  http.Handler
	// start runs once the listeners serve, since an authority calls back.
	start func(context.Context) error
	stop  func()
}

func newHTTPS(flags *serverflags.Flags, address *net.TCPAddr, logger *slog.Logger) (*https, error) {
	h := &https{plain: redirectTo(address.Port), start: func(context.Context) error { return nil }, stop: func() {}}
	switch {
	case (flags.TLSCert == "") != (flags.TLSKey == ""):
		return nil, errors.New("--tls-cert and --tls-key go together")
	case flags.TLSCert != "" && len(flags.Domain) > 0:
		return nil, errors.New("give either your own certificate with --tls-cert, or --domain to have one obtained")
	case len(flags.Domain) > 0:
		return h, h.automate(flags, address, logger)
	case flags.TLSCert != "":
		files := &certificateFiles{chain: flags.TLSCert, key: flags.TLSKey, log: logger, look: rate.Sometimes{Interval: time.Second}}
		h.config = &tls.Config{GetCertificate: files.get}
		return h, files.load()
	case flags.RedirectAddr != "":
		return nil, errors.New("--redirect-addr leads to HTTPS, which needs --tls-cert or --domain")
	}
	return h, nil
}

// defaultURL is where players reach the server, as far as the flags tell.
func (h *https) defaultURL(flags *serverflags.Flags, address *net.TCPAddr) string {
	switch {
	case len(flags.Domain) > 0:
		return "https://" + httpsHost(strings.TrimSpace(flags.Domain[0]), address.Port)
	case address.IP.IsUnspecified():
		return ""
	case h.config != nil:
		return "https://" + httpsHost(address.IP.String(), address.Port)
	}
	return "http://" + address.String()
}

func httpsHost(name string, port int) string {
	return strings.TrimSuffix(net.JoinHostPort(name, strconv.Itoa(port)), ":443")
}

// redirectTo keeps the name that was asked for. Port 80 pairs with 443, whatever a container maps them to.
func redirectTo(port int) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked, port := &url.URL{Host: r.Host}, port
		if asked.Port() == "" {
			port = 443
		}
		target := url.URL{Scheme: "https", Host: httpsHost(asked.Hostname(), port), Path: r.URL.Path, RawPath: r.URL.RawPath, RawQuery: r.URL.RawQuery}
		http.Redirect(w, r, target.String(), http.StatusPermanentRedirect)
	})
}

// certificateFiles compares contents, which also notices a link that has been swapped.
type certificateFiles struct {
	chain, key string
	log        *slog.Logger
	look       rate.Sometimes
	seen       []byte
	current    atomic.Pointer[tls.Certificate]
}

func (c *certificateFiles) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.look.Do(func() {
		old := c.current.Load()
		if err := c.load(); err != nil {
			c.log.Error("the certificate's files have changed and cannot be used; the old one stays", "error", err)
		} else if now := c.current.Load(); now != old {
			c.log.Info("the certificate has been read again", "expires", now.Leaf.NotAfter)
		}
	})
	return c.current.Load(), nil
}

// load does nothing if the files are as they last were.
func (c *certificateFiles) load() error {
	chain, chainErr := os.ReadFile(c.chain)
	key, keyErr := os.ReadFile(c.key)
	both := append(append([]byte{0}, chain...), key...)
	if bytes.Equal(both, c.seen) {
		return nil
	}
	c.seen = both
	if err := errors.Join(chainErr, keyErr); err != nil {
		return fmt.Errorf("reading the certificate: %w", err)
	}
	pair, err := tls.X509KeyPair(chain, key)
	if err != nil {
		return fmt.Errorf("the certificate %s with the key %s: %w", c.chain, c.key, err)
	}
	c.current.Store(&pair)
	return nil
}
