// Package launch is the main function of a game server: flags, listeners, web files and shutdown.
//
// `tickwire dev` and `tickwire build` generate the program that calls it. To run games inside a
// program of your own, use package server instead.
package launch

import (
	"context"
	"io/fs"
	"log/slog"
	"net/http"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/internal/serverflags"
	"github.com/tickwire/tickwire/server"
)

// Program is what the toolchain made of a project.
type Program struct {
	Games []tickwire.AnyGame
	// WebAssembly maps each game's name to the URL path of its compiled rules.
	WebAssembly map[string]string
	// Files holds the packed web files.
	Files fs.FS
	// Setup is the project's host code, or nil. It runs before the first request.
	Setup func(*server.Server, *http.ServeMux) error
	// Dev turns on strict checks of the rules.
	Dev bool
}

// Main serves the program until SIGINT or SIGTERM. If it cannot, it says why and exits.
func Main(program Program) {
	var flags serverflags.Flags
	command := kong.Parse(&flags, kong.Description("A Tickwire game server."))

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	logger := newLogger(os.Stderr, &flags)
	slog.SetDefault(logger)
	command.FatalIfErrorf(program.run(ctx, &flags, logger))
}
