//go:build tickwire_dev

package launch

import (
	"context"
	"encoding/gob"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/tickwire/tickwire/internal/devlink"
	"github.com/tickwire/tickwire/internal/inspector"
	"github.com/tickwire/tickwire/internal/serverflags"
	"github.com/tickwire/tickwire/internal/webfiles"
	"github.com/tickwire/tickwire/server"
)

// lastRequests is how long a dev server waits for HTTP once its rooms are saved. A browser's spare
// connection would otherwise hold up the next build for all of shutdownGrace.
const lastRequests = 30 * time.Millisecond

// run serves the build that `tickwire dev` sends, until that closes the standard input.
func (p Program) run(ctx context.Context, flags *serverflags.Flags, logger *slog.Logger) error {
	// If `tickwire dev` is killed, nobody reads the log, and the rooms must still be saved.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	var build devlink.Build
	orders := gob.NewDecoder(os.Stdin)
	if err := orders.Decode(&build); err != nil {
		return fmt.Errorf("this server is for `tickwire dev` of the same version to start: %w", err)
	}
	log := devLog{logger.Handler(), &devState{board: devlink.NewBoard(build.Status)}}
	if !log.obey(orders) {
		return nil
	}
	log.successor = log.reloading.Swap(false)
	logger = slog.New(log)
	slog.SetDefault(logger)
	ctx, orphaned := context.WithCancel(ctx)
	go func() {
		defer orphaned()
		for log.obey(orders) {
		}
	}()

	var setupFailed atomic.Bool
	ended, setup := make(chan error, 2), p.Setup
	p.Dev, p.Files, p.WebAssembly = true, build.Files.FS(webfiles.Folder), build.WebAssembly
	p.Setup = func(games *server.Server, mux *http.ServeMux) error {
		err := addTools(mux, build.Tools, log.board)
		if err == nil && setup != nil {
			err = setup(games, mux)
		}
		if err != nil {
			setupFailed.Store(true)
			return err
		}
		fmt.Println(devlink.Ready)
		context.AfterFunc(ctx, func() {
			err := games.Close()
			time.Sleep(lastRequests)
			ended <- err
		})
		return nil
	}
	go func() { ended <- p.serve(ctx, flags, logger) }()
	err := <-ended
	if err != nil && setupFailed.Load() {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(devlink.FaultStatus)
	}
	return err
}

func addTools(mux *http.ServeMux, tools devlink.Folder, board *devlink.Board) error {
	files, err := tools.Handler()
	if err != nil {
		return err
	}
	mux.Handle("GET "+devlink.SocketPath, board)
	mux.Handle("GET "+devlink.ScriptPath, files)
	mux.Handle("GET "+devlink.InspectorPath+"{$}", inspector.Guard(files))
	mux.Handle("GET "+devlink.InspectorPath+"{file}", inspector.Guard(files))
	return nil
}
