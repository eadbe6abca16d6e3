// Package devloop is `tickwire dev`: it watches a project, builds it at every save, and has each new
// server take the running rooms over from the last.
//
// Rooms pass through the data folder, as in any restart. A server is stopped only once its successor
// has started and holds its files, and is started again if that one then fails.
package devloop

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/tickwire/tickwire/internal/devlink"
	"github.com/tickwire/tickwire/internal/project"
	"github.com/tickwire/tickwire/internal/serverflags"
)

type loop struct {
	flags   serverflags.Flags
	builder *project.Rebuilder
	links   *links
	stderr  io.Writer

	server  *process // nil while none runs
	standby *standby // nil while one does
	problem *devlink.Problem
	settled bool // the set-up is known to be sound, so that a failure is no reason to give up
}

// Run goes on until ctx ends or the server exits by choice, and returns how the last server ended:
// nil, or a [ServerExit]. A mistake in the project's code does not end it.
func Run(ctx context.Context, dir string, flags serverflags.Flags, stdout, stderr io.Writer) error {
	// Report a taken port now, not after the build, and keep a free one for every server.
	listener, err := flags.Listen()
	if err != nil {
		return err
	}
	flags.Addr = listener.Addr().String()
	listener.Close()
	if flags.Data == "" {
		flags.Data = filepath.Join(dir, serverflags.DefaultData)
	}

	l := &loop{flags: flags, links: &links{out: stdout, lan: flags.LAN, shown: map[string]bool{}}, stderr: stderr}
	if l.builder, err = project.NewRebuilder(dir, flags.Slim(), stderr); err != nil {
		return err
	}
	files := newWatcher(l.builder.Dir(), flags.Data, stderr)
	defer files.close()
	defer func() { l.standby.close() }()
	err = l.run(ctx, files)
	if l.server != nil {
		err = l.server.stop(false)
		l.retire(l.server.build)
	}
	return err
}

func (l *loop) run(ctx context.Context, files *watcher) error {
	err := l.update(ctx)
	for l.settled = true; err == nil; {
		files.follow(l.builder.OtherFolders())
		var ended <-chan struct{}
		if l.server != nil {
			ended = l.server.ended
		}
		select {
		case <-ctx.Done():
			return nil
		case <-ended:
			if !l.server.crashed() {
				return nil
			}
			dead := l.server
			l.server = nil
			l.retire(dead.build)
			l.show("The server crashed", dead.lastWords(), true)
		case paths := <-files.changes:
			if l.builder.Note(paths) {
				err = l.update(ctx)
			}
		}
	}
	return err
}

// update builds the project and serves the result. It returns an error only if the loop should end.
func (l *loop) update(ctx context.Context) error {
	start := time.Now()
	build, err := l.builder.Build(ctx)
	_, inCode := errors.AsType[project.Diagnostics](err)
	switch {
	case ctx.Err() != nil || err != nil && !inCode && !l.settled:
		return err
	case err != nil:
		l.show("The build failed", err.Error(), false)
		return nil
	case l.server != nil && l.server.build.Status.Build == build.Status.Build:
		if l.problem != nil {
			fmt.Fprintln(l.stderr, "It builds again, and nothing has changed.")
			l.problem = nil
			l.server.order(devlink.Order{})
		}
		return nil
	}

	replaces := l.server != nil
	failed, err := l.replaceServer(ctx, build)
	switch {
	case err != nil:
		return err
	case failed == nil:
		if l.problem = nil; replaces {
			fmt.Fprintf(l.stderr, "Reloaded in %.1f s\n", time.Since(start).Seconds())
		}
	case ctx.Err() != nil || !l.settled && !failed.crashed():
		return failed.err
	default:
		l.show("The new server did not start", failed.lastWords(), true)
	}
	return nil
}

// replaceServer returns the new process if it ended before it was ready. The old build then goes on.
func (l *loop) replaceServer(ctx context.Context, build project.DevBuild) (failed *process, err error) {
	old := l.server
	next, err := startProcess(build, l.flags.Env(), l.links, l.stderr)
	if err != nil {
		return nil, err
	}
	if next.load(ctx) {
		if l.server = nil; old != nil {
			_ = old.stop(true) // it has said what went wrong
		}
		l.standby.close()
		if l.standby = nil; next.begin(ctx, old != nil) {
			if l.server = next; old != nil && old.build.Executable != build.Executable {
				l.retire(old.build)
			}
			return nil, nil
		}
		if old != nil && ctx.Err() == nil {
			if again, err := startProcess(old.build, l.flags.Env(), l.links, l.stderr); err == nil && again.load(ctx) && again.begin(ctx, true) {
				l.server = again
			}
		}
	}
	if old == nil || old.build.Executable != build.Executable {
		l.retire(build)
	}
	return next, nil
}

func (*loop) retire(build project.DevBuild) {
	_ = os.Remove(build.Executable) // or the next run does
}

// show tells the terminal and the pages of a problem. printed says that the terminal has the detail.
func (l *loop) show(title, detail string, printed bool) {
	problem := &devlink.Problem{Title: title + ". Save a file to try again.", Detail: detail}
	if l.server != nil {
		problem.Title = title + ". The last good build goes on."
	}
	// A log that is kept in the project must not feed the loop.
	if l.problem == nil || *l.problem != *problem {
		if !printed {
			fmt.Fprintf(l.stderr, "\n%s\n", detail)
		}
		fmt.Fprintf(l.stderr, "\n%s\n", problem.Title)
	}
	l.problem = problem
	if l.server != nil {
		l.server.order(devlink.Order{Problem: problem})
		return
	}
	if l.standby == nil {
		var err error
		if l.standby, err = newStandby(&l.flags, l.builder.Tools()); err != nil {
			fmt.Fprintln(l.stderr, "Pages cannot be told:", err)
			return
		}
	}
	l.standby.board.Show(problem)
}
