// Command tickwire makes, runs, tests and builds Tickwire projects. See docs/cli.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/alecthomas/kong"

	"github.com/tickwire/tickwire/internal/loadflags"
	"github.com/tickwire/tickwire/internal/project"
)

// The exit statuses, beside 0 and those for a signal.
const (
	failed     = 1
	misused    = 2
	foundFault = loadflags.FoundFault
)

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	New   newCommand   `cmd:"" help:"Make a small, complete game to start from."`
	Dev   devCommand   `cmd:"" help:"Run a project, and put each saved change into the running matches."`
	Build buildCommand `cmd:"" help:"Build a project into one static server binary."`
	Check checkCommand `cmd:"" help:"Find rules that differ in the browser or after a restore, and weigh the download."`
	Load  loadCommand  `cmd:"" help:"Play many real clients against your server, and measure it."`
	Types typesCommand `cmd:"" help:"Generate a project's TypeScript types, for an editor, tsc or another bundler."`
	Wasm  wasmCommand  `cmd:"" help:"Write the games' WebAssembly, for a server inside a Go program of your own."`
}

// projectFolder is the argument that every command takes.
type projectFolder struct {
	Dir string `arg:"" optional:"" default:"." help:"The project's folder."`
}

// use opens the project for as long as do runs.
func (f projectFolder) use(ctx context.Context, do func(*project.Project) error) error {
	p, err := project.Open(ctx, f.Dir, os.Stderr)
	if err != nil {
		return err
	}
	defer p.Close()
	return do(p)
}

// exitStatus ends the command without a message, since one was given already.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func main() {
	ctx := untilStopped()
	parser := kong.Must(&commands{},
		kong.Name("tickwire"),
		kong.Description(description),
		kong.Vars{"version": version()},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	command, err := parser.Parse(spelledOut(os.Args[1:]))
	if err != nil {
		fmt.Fprintf(os.Stderr, "tickwire: %v (see tickwire --help)\n", err)
		os.Exit(misused)
	}
	os.Exit(report(ctx, command.Run()))
}

// spelledOut turns the other ways in which people ask for help or the version into flags.
func spelledOut(args []string) []string {
	switch {
	case len(args) == 0:
		return []string{"--help"}
	case args[0] == "help" || args[0] == "version":
		return append(args[1:], "--"+args[0])
	default:
		return args
	}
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
	return failed
}
