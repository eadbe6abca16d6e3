package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"github.com/tickwire/tickwire/internal/project"
	"github.com/tickwire/tickwire/internal/serverflags"
)

// killAfter is how long a server that was asked to stop may take.
const killAfter = 10 * time.Second

type devCommand struct {
	projectFolder
	Server serverflags.Flags `embed:""`
}

func (c *devCommand) Run(ctx context.Context) error {
	// Report a taken port now, not after the build.
	listener, err := c.Server.Listen()
	if err != nil {
		return err
	}
	listener.Close()

	server, err := c.start(ctx)
	if err != nil {
		return err
	}
	if err := server.Wait(); server.ProcessState == nil {
		return err
	}
	if status, ok := server.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return exitStatus(signalStatus(status.Signal()))
	}
	return exitStatus(server.ProcessState.ExitCode())
}

// start builds the server and starts it before another build can replace it.
func (c *devCommand) start(ctx context.Context) (*exec.Cmd, error) {
	p, err := project.Open(ctx, c.Dir, os.Stderr)
	if err != nil {
		return nil, err
	}
	defer p.Close()
	executable, err := p.Build(ctx, project.Dev)
	if err != nil {
		return nil, err
	}

	c.Server.Data = cmp.Or(c.Server.Data, filepath.Join(c.Dir, serverflags.DefaultData))
	server := exec.CommandContext(ctx, executable)
	server.Env = append(os.Environ(), c.Server.Env()...)
	server.Stdout, server.Stderr = os.Stdout, os.Stderr
	// The server stops when this pipe closes, which happens even if this process is killed.
	lifeline, err := server.StdinPipe()
	if err != nil {
		return nil, err
	}
	server.WaitDelay = killAfter
	server.Cancel = func() error {
		if stop, ok := errors.AsType[stopSignal](context.Cause(ctx)); ok && server.Process.Signal(stop.signal) == nil {
			return nil
		}
		return lifeline.Close()
	}
	return server, server.Start()
}
