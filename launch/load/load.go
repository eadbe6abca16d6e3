// Package load is the main function of `tickwire load`, which generates the program that calls it.
//
// Every player is the Go client, running the game's own rules: it decodes each snapshot, predicts
// and reconciles as a page does.
package load

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/internal/loadflags"
)

// Main plays the game against the server that its argument names, prints a report and exits.
func Main[I any](game tickwire.Game[I]) {
	var flags loadflags.Flags
	if len(os.Args) != 2 || json.Unmarshal([]byte(os.Args[1]), &flags) != nil {
		fail(errors.New("only a `tickwire load` of the same version can run this program"))
	}
	stdout := os.Stdout
	os.Stdout = os.Stderr // what the rules print must not spoil the JSON
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	go func() {
		// `tickwire load` holds the other end, so it closes however that process ends.
		_, _ = io.Copy(io.Discard, os.Stdin)
		stop()
	}()

	r, err := run(ctx, game, flags, os.Stderr)
	if err != nil {
		fail(err)
	}
	if flags.JSON {
		encoder := json.NewEncoder(stdout)
		encoder.SetIndent("", "  ")
		err = encoder.Encode(r)
	} else {
		_, err = io.WriteString(stdout, r.String())
	}
	if err != nil {
		fail(err)
	}
	if r.faulty() {
		os.Exit(loadflags.FoundFault)
	}
}

func fail(err error) {
	fmt.Fprintln(os.Stderr, "tickwire:", err)
	os.Exit(1)
}
