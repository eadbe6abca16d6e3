package devloop

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/tickwire/tickwire/internal/devlink"
	"github.com/tickwire/tickwire/internal/project"
)

const (
	// killAfter is how long a server that was asked to stop may take.
	killAfter = 10 * time.Second
	// keptOutput is how much of a server's standard error is kept, to say why it ended.
	keptOutput = 256 << 10
	shownBytes = 8 << 10
)

// A ServerExit is the end of a server that failed, and has said why.
type ServerExit struct{ *exec.ExitError }

// A process is one server. It stops when its standard input closes, which happens even if this
// process is killed.
type process struct {
	build  project.DevBuild
	cmd    *exec.Cmd
	stdin  io.Closer
	orders *gob.Encoder
	ready  chan struct{}

	ended  chan struct{}
	err    error // once it has ended
	stderr tail  // likewise
}

func startProcess(build project.DevBuild, env []string, links *links, stderr io.Writer) (*process, error) {
	p := &process{build: build, cmd: exec.Command(build.Executable), ready: make(chan struct{}), ended: make(chan struct{})}
	isReady := sync.OnceFunc(func() { close(p.ready) })
	stdout := &lineWriter{each: func(line string) {
		// Host code may have left a line unfinished.
		if before, found := strings.CutSuffix(line, devlink.Ready); !found {
			links.print(line)
		} else if isReady(); before != "" {
			links.print(before)
		}
	}}
	p.cmd.Env, p.cmd.Stdout, p.cmd.Stderr = append(os.Environ(), env...), stdout, io.MultiWriter(&p.stderr, stderr)
	p.cmd.WaitDelay = time.Second // for a child of the host code that holds the pipes
	stdin, err := p.cmd.StdinPipe()
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	p.stdin, p.orders = stdin, gob.NewEncoder(stdin)
	go func() {
		defer close(p.ended)
		if exit, ok := errors.AsType[*exec.ExitError](p.cmd.Wait()); ok {
			p.err = ServerExit{exit}
		}
		if len(stdout.rest) > 0 {
			stdout.each(string(stdout.rest))
		}
	}()
	return p, nil
}

// load hands over the files. They fill any pipe, so success means that the program has initialized.
// Like begin, it reports false only once the process has ended.
func (p *process) load(ctx context.Context) bool {
	defer context.AfterFunc(ctx, func() { _ = p.cmd.Process.Kill() })() // it holds nothing yet
	if p.orders.Encode(p.build.Build) != nil {
		_ = p.stop(false)
		return false
	}
	return true
}

// begin has the server open its port and resume the saved rooms.
func (p *process) begin(ctx context.Context, reloading bool) bool {
	p.order(devlink.Order{Reloading: reloading})
	select {
	case <-p.ready:
		return true
	case <-p.ended:
	case <-ctx.Done():
		_ = p.stop(false)
	}
	return false
}

func (p *process) order(order devlink.Order) {
	_ = p.orders.Encode(order) // if it has ended, the loop is about to hear
}

func (p *process) stop(reloading bool) error {
	if reloading {
		p.order(devlink.Order{Reloading: true})
	}
	p.stdin.Close()
	overdue := time.AfterFunc(killAfter, func() { _ = p.cmd.Process.Kill() })
	defer overdue.Stop()
	<-p.ended
	return p.err
}

// crashed reports whether an ended server's own code is at fault.
func (p *process) crashed() bool { return p.cmd.ProcessState.ExitCode() == devlink.FaultStatus }

// lastWords returns an ended server's panic, or else its last line.
func (p *process) lastWords() string {
	text := "\n" + strings.TrimSpace(string(p.stderr))
	start := max(strings.LastIndex(text, "\npanic: "), strings.LastIndex(text, "\nfatal error: "))
	if start < 0 {
		start = strings.LastIndex(text, "\n")
	}
	if text = text[start+1:]; text == "" {
		return p.cmd.ProcessState.String()
	}
	return strings.ToValidUTF8(text[:min(len(text), shownBytes)], "")
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	*t = append((*t)[max(0, len(*t)-keptOutput):], data...)
	return len(data), nil
}

type lineWriter struct {
	each func(line string)
	rest []byte
}

func (w *lineWriter) Write(data []byte) (int, error) {
	for w.rest = append(w.rest, data...); ; {
		line, rest, whole := bytes.Cut(w.rest, []byte("\n"))
		if !whole {
			return len(data), nil
		}
		w.each(string(line))
		w.rest = rest
	}
}
