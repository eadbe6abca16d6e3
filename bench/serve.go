//go:build linux

package main

import (
	"bufio"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http/httptest"
	"os"
	"runtime"
	"runtime/pprof"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/server"
)

// serve prints its URL, and starts to lose packets at the first line that it reads. For each later
// one it prints its count of allocations. It ends with its input, so it never outlives the load.
func serve(f *flags) error {
	web := httptest.NewUnstartedServer(nil)
	if name := f.Servers[0]; name == "floor" {
		web.Config.Handler = newFloor()
	} else if err := addGame(web, f, name == webTransport); err != nil {
		return err
	}
	if f.Servers[0] == "tickwire-tls" {
		web.Listener = server.Listener(web.Listener)
		web.StartTLS()
	} else {
		web.Start()
	}
	fmt.Println(web.URL)

	lines := bufio.NewScanner(os.Stdin)
	lines.Scan()
	if err := losePackets(f.Loss); err != nil {
		return err
	}
	for measuring := false; lines.Scan(); measuring = !measuring {
		if measuring {
			pprof.StopCPUProfile()
		} else if f.Profile != "" && f.Servers[0] != "floor" {
			profile, err := os.Create(f.Profile)
			if err == nil {
				err = pprof.StartCPUProfile(profile)
			}
			if err != nil {
				return err
			}
		}
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		fmt.Println(stats.Mallocs)
	}
	return nil
}

func addGame(web *httptest.Server, f *flags, datagrams bool) error {
	games, err := server.New(server.Config{
		Games:         []tickwire.AnyGame{f.scenario().Game()},
		Logger:        slog.New(slog.NewTextHandler(io.Discard, nil)),
		MaxPerAddress: -1,
	})
	if web.Config.Handler = games; err != nil || !datagrams {
		return err
	}
	udp, err := net.ListenPacket("udp", web.Listener.Addr().String())
	if err == nil {
		go func() { _ = games.ServeWebTransport(udp) }() // a failure shows as an invalid run
	}
	return err
}
