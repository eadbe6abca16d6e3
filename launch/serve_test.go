package launch

import (
	"bytes"
	"log/slog"
	"net"
	"strings"
	"testing"

	"github.com/tickwire/tickwire/server"
)

func TestTakenUDPPortMattersOnlyIfWebTransportIsRequired(t *testing.T) {
	taken, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	address := net.TCPAddrFromAddrPort(taken.LocalAddr().(*net.UDPAddr).AddrPort())

	for setting, want := range map[string]struct {
		fails    bool
		logLines int
	}{"off": {}, "auto": {logLines: 1}, "on": {fails: true}} {
		var log bytes.Buffer
		conn, mode, err := listenUDP(address, setting, slog.New(slog.NewTextHandler(&log, nil)))
		if conn != nil || mode != server.WebTransportOff || (err != nil) != want.fails || strings.Count(log.String(), "\n") != want.logLines {
			t.Errorf("%s: got %v, mode %v, error %v, log %q", setting, conn, mode, err, &log)
		}
	}
}

func TestAnnounceNamesPagesThatExist(t *testing.T) {
	for want, pages := range map[string][]string{
		"Open http://[::1]:80/\n":                            {"/", "/a/"},
		"Open http://[::1]:80/a/\nOpen http://[::1]:80/b/\n": {"/a/", "/b/"},
	} {
		var got strings.Builder
		announce(&got, &net.TCPAddr{IP: net.IPv6loopback, Port: 80}, pages)
		if got.String() != want {
			t.Errorf("for %q: got %q, want %q", pages, &got, want)
		}
	}
}
