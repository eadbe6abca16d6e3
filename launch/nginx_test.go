//go:build linux

package launch

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gobwas/ws"
)

// startNginx runs the site that the manual shows, at other addresses and with another certificate.
func startNginx(t *testing.T, l *launched) (address string) {
	program, err := exec.LookPath("nginx")
	if _, missing := os.Stat(cmp.Or(program, "/usr/sbin/nginx")); missing != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if missing != nil {
		t.Skip("install nginx (Debian: apt-get install nginx-light)")
	}
	folder, address := t.TempDir(), freeAddress()
	chain, key := writeCertificate(t, folder, loopbackCertificate("nginx"))
	site := strings.NewReplacer(
		"listen 443", "listen "+address, "127.0.0.1:8080", l.address, "/etc/ssl/play/chain.pem", chain, "/etc/ssl/play/key.pem", key,
	).Replace(string(must(os.ReadFile("../deploy/nginx.conf"))))
	for _, use := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		site += use + "_temp_path " + folder + ";"
	}
	config := writeFile(t, filepath.Join(folder, "nginx.conf"), []byte("daemon off; master_process off; pid nginx.pid; events {} http { access_log off;\n"+site+"}"))
	nginx := exec.Command(cmp.Or(program, "/usr/sbin/nginx"), "-p", folder, "-c", config, "-e", "stderr")
	if nginx.Stderr = l; nginx.Start() != nil {
		t.Fatal("nginx did not start")
	}
	t.Cleanup(func() { _, _ = nginx.Process.Kill(), nginx.Wait() })
	l.until("nginx", func() bool { return strings.Contains(get("https://"+address+"/healthz"), "200 OK") })
	return address
}

func TestBehindNginxEachPlayerHasTheirOwnAddress(t *testing.T) {
	t.Parallel()
	l := start(t, "--trust-proxy", "127.0.0.1", "--max-per-address", "1")
	proxy := startNginx(t, l)
	l.play("https://" + proxy)

	browser := &http.Transport{TLSClientConfig: trusting, DialContext: from("127.0.0.7")}
	contains(t, fetch(browser, http.MethodGet, "https://"+proxy+"/whoami", "X-Forwarded-For", "192.0.2.1"), "127.0.0.7:")
	page := fetch(browser, http.MethodGet, "https://"+proxy, "Host", "play.example", "X-Forwarded-Host", "other.example")
	contains(t, page, "Strict-Transport-Security", "wss://play.example ")
	contains(t, fetch(browser, http.MethodPost, "https://"+proxy+"/tickwire/games/count/ticket"), "HttpOnly; Secure")

	connect := func(ip, origin string) error {
		dialer := ws.Dialer{TLSConfig: trusting, NetDial: from(ip), Header: ws.HandshakeHeaderHTTP{"Origin": {origin}}}
		conn, _, _, err := dialer.Dial(t.Context(), "wss://"+proxy+"/tickwire/games/count/socket")
		if err == nil {
			t.Cleanup(func() { conn.Close() })
		}
		return err
	}
	for _, c := range []struct {
		ip, origin string
		want       error
	}{
		{"127.0.0.7", "https://" + proxy, nil},
		{"127.0.0.7", "https://" + proxy, ws.StatusError(http.StatusTooManyRequests)},
		{"127.0.0.8", "https://other.example", ws.StatusError(http.StatusForbidden)},
		{"127.0.0.8", "https://" + proxy, nil},
	} {
		if err := connect(c.ip, c.origin); !errors.Is(err, c.want) {
			t.Errorf("from %s and %s: got %v, want %v", c.ip, c.origin, err, c.want)
		}
	}
}

// from returns a way to connect from another loopback address.
func from(ip string) func(context.Context, string, string) (net.Conn, error) {
	return (&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(ip)}}).DialContext
}
