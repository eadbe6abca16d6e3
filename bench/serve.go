//go:build linux

package main

import (
	"bufio"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"runtime"
	"runtime/pprof"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/bench/skirmish"
	"github.com/tickwire/tickwire/server"
)

// serve prints its address, and then its count of allocations for each line that it reads.
// It ends with its input, so it never outlives the load.
func serve(f *flags) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	var handler http.Handler
	if f.Role == "floor" {
		handler = newFloor()
	} else if handler, err = server.New(server.Config{
		Games:         []tickwire.AnyGame{skirmish.Scenarios[f.Scenario].Game()},
		Logger:        slog.New(slog.NewTextHandler(io.Discard, nil)),
		MaxPerAddress: -1,
	}); err != nil {
		return err
	}
	go func() { _ = (&http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}).Serve(listener) }()
	fmt.Println(listener.Addr())

	for lines, measuring := bufio.NewScanner(os.Stdin), false; lines.Scan(); measuring = !measuring {
		if measuring {
			pprof.StopCPUProfile()
		} else if f.Profile != "" && f.Role == "tickwire" {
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
