package main

import (
	"context"
	"errors"
	"os"
	"syscall"

	"github.com/tickwire/tickwire/internal/devloop"
	"github.com/tickwire/tickwire/internal/serverflags"
)

type devCommand struct {
	projectFolder
	Server serverflags.Flags `embed:""`
}

func (c *devCommand) Help() string {
	return examples("tickwire dev", "tickwire dev ./arcade --lan")
}

func (c *devCommand) Run(ctx context.Context) error {
	err := devloop.Run(ctx, c.Dir, c.Server, os.Stdout, os.Stderr)
	ended, ok := errors.AsType[devloop.ServerExit](err)
	if !ok {
		return err
	}
	if status, ok := ended.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return exitStatus(signalStatus(status.Signal()))
	}
	return exitStatus(ended.ExitCode())
}
