//go:build !wasip1

package check

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"sync"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

// workers run jobs, one at a time, in copies of this program that share no variable with it.
type workers struct {
	dir     string
	runtime wazero.Runtime
	module  func() (wazero.CompiledModule, error)
}

func newWorkers(ctx context.Context, wasmFile, dir string) *workers {
	runtime := wazero.NewRuntime(ctx)
	w := &workers{dir, runtime, sync.OnceValues(func() (wazero.CompiledModule, error) {
		code, err := os.ReadFile(wasmFile)
		if err != nil {
			return nil, err
		}
		if _, err := wasi_snapshot_preview1.Instantiate(ctx, runtime); err != nil {
			return nil, err
		}
		return runtime.CompileModule(ctx, code)
	})}
	go w.module() //nolint:errcheck // this only starts it early; its first user gets the error
	return w
}

func (w *workers) native(ctx context.Context, j job) ([]moment, error) {
	return w.do(j, func(stderr *bytes.Buffer) error {
		self, err := os.Executable()
		if err != nil {
			return err
		}
		cmd := exec.CommandContext(ctx, self, workerFlag, w.dir)
		cmd.Stderr = stderr
		return cmd.Run()
	})
}

func (w *workers) webAssembly(ctx context.Context, j job) ([]moment, error) {
	return w.do(j, func(stderr *bytes.Buffer) error {
		compiled, err := w.module()
		if err != nil {
			return err
		}
		// Real clocks and real chance, as in a page.
		config := wazero.NewModuleConfig().WithName("").WithArgs("check", workerFlag, "/work").WithStderr(stderr).
			WithFSConfig(wazero.NewFSConfig().WithDirMount(w.dir, "/work")).
			WithSysWalltime().WithSysNanotime().WithRandSource(rand.Reader)
		instance, err := w.runtime.InstantiateModule(ctx, compiled, config)
		if err != nil {
			return err
		}
		return instance.Close(ctx)
	})
}

func (w *workers) do(j job, run func(stderr *bytes.Buffer) error) ([]moment, error) {
	if err := writeFile(w.dir+jobFile, j); err != nil {
		return nil, err
	}
	var stderr bytes.Buffer
	if err := run(&stderr); err != nil {
		return nil, fmt.Errorf("running the rules of %s again: %w\n%s", j.Game, err, &stderr)
	}
	result, err := readFile[outcome](w.dir + outcomeFile)
	return result.Moments, err
}
