package main

import (
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// stopSignal is why the command's context ended.
type stopSignal struct{ signal syscall.Signal }

func (s stopSignal) Error() string { return s.signal.String() }

// signalStatus is the exit status that shells give a process that a signal ended.
func signalStatus(s syscall.Signal) int { return 128 + int(s) }

// untilStopped returns a context that ends, with a stopSignal as its cause, when the command should.
func untilStopped() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() { cancel(stopSignal{(<-signals).(syscall.Signal)}) }()

	// `go run` passes no signal on when it is killed. Any other parent may exit and leave us running.
	if parent := os.Getppid(); startedByGo() {
		go func() {
			for os.Getppid() == parent {
				time.Sleep(100 * time.Millisecond)
			}
			cancel(stopSignal{syscall.SIGTERM})
		}()
	}
	return ctx
}

// startedByGo recognises the folders that `go run` and `go tool` start a program from: exe in a
// temporary build, or HASH-d in the build cache.
func startedByGo() bool {
	dir := filepath.Dir(os.Args[0])
	return filepath.Base(dir) == "exe" && strings.Contains(dir, "go-build") ||
		strings.HasSuffix(dir, "-d") && len(filepath.Base(dir)) > 64
}
