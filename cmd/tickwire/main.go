// Command tickwire runs and builds Tickwire projects. See docs/cli.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/alecthomas/kong"

	"github.com/tickwire/tickwire/internal/project"
)

type commands struct {
	Dev   devCommand   `cmd:"" help:"Build a project quickly and run it."`
	Build buildCommand `cmd:"" help:"Build a project into one static server binary."`
	Types typesCommand `cmd:"" help:"Generate a project's TypeScript types, for an editor or tsc."`
}

// projectFolder is the argument that every command takes.
type projectFolder struct {
	Dir string `arg:"" optional:"" default:"." help:"The project's folder."`
}

// exitStatus ends the command without a message, since one was given already.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func main() {
	ctx := untilStopped()
	command := kong.Parse(&commands{},
		kong.Name("tickwire"),
		kong.Description("Run and build real-time multiplayer browser games."),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	os.Exit(report(ctx, command.Run()))
}

// report tells the user what went wrong, if anything did, and returns the exit status.
func report(ctx context.Context, err error) int {
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if stop, ok := errors.AsType[stopSignal](context.Cause(ctx)); ok {
		return signalStatus(stop.signal)
	}
	if diagnostics, ok := errors.AsType[project.Diagnostics](err); ok {
		fmt.Fprintln(os.Stderr, diagnostics)
	} else {
		fmt.Fprintln(os.Stderr, "tickwire:", err)
	}
	return 1
}
