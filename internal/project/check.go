package project

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/tickwire/tickwire/internal/verdict"
)

// CheckOptions say what to check.
type CheckOptions struct {
	Game     string // empty for all
	Duration time.Duration
	Seed     uint64
	Weigh    bool
}

// Check plays the games natively, as WebAssembly and through restores, and returns what it found.
func (p *Project) Check(ctx context.Context, options CheckOptions) (verdicts []verdict.Game, err error) {
	if _, err := p.describe(ctx); err != nil {
		return nil, err
	}
	games, err := p.choose(options.Game)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "tickwire-check-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)

	native := p.work("bin", p.goTool.host.executable("check"))
	order := verdict.Order{Games: namesOf(games), Duration: options.Duration, Seed: options.Seed, WebAssembly: p.work("bin", "check.wasm"), Scratch: scratch}
	err = p.step("Compiling the check", func() error {
		program, err := p.generateTool(ctx, "check", games)
		if err != nil {
			return err
		}
		if err := p.goTool.build(ctx, p.goTool.host, native, program); err != nil {
			return err
		}
		// As players get the rules, but as a command.
		_, err = p.compileWasm(ctx, program, order.WebAssembly, predictTag, "-buildmode=exe")
		return err
	})
	if err != nil {
		return nil, err
	}
	err = p.step("Playing", func() (err error) {
		verdicts, err = order.Ask(func(argument string) error {
			_, err := run(ctx, p.dir, nil, native, argument)
			return err
		})
		return err
	})
	for i := 0; i < len(verdicts) && options.Weigh && err == nil; i++ {
		err = p.step("Weighing "+games[i].name, func() (err error) {
			verdicts[i].Download, err = p.weigh(ctx, games[i], filepath.Join(scratch, "named.wasm"))
			return err
		})
	}
	return verdicts, err
}
