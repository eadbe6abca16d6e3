package project

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// Diagnostics is what a compiler, a bundler or a game's own checks said against the project. Show it
// as it is.
type Diagnostics string

func (d Diagnostics) Error() string { return string(d) }

// run returns what a program prints. If it fails, the error is what it printed on standard error.
func run(ctx context.Context, dir string, env []string, program string, args ...string) ([]byte, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	cmd.WaitDelay = 10 * time.Second
	cmd.Cancel = func() error {
		// An interrupt lets the tool remove its temporary files. Windows cannot send one.
		if cmd.Process.Signal(os.Interrupt) != nil {
			return cmd.Process.Kill()
		}
		return nil
	}

	err := cmd.Run()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err == nil:
		return stdout.Bytes(), nil
	case stderr.Len() > 0:
		return nil, Diagnostics(strings.TrimRight(stderr.String(), "\r\n"))
	default:
		return nil, fmt.Errorf("%s: %w", filepath.Base(program), err)
	}
}
