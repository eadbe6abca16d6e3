package project

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
	"time"

	"github.com/tickwire/tickwire/internal/verdict"
)

// toolMain gives games to the Main of a package under launch.
var toolMain = template.Must(template.New("tool").Parse(generatedHeader + `package main

import (
	tool "` + frameworkModule + `/launch/{{.Tool}}"
{{range $i, $path := .Games}}
	game{{$i}} {{printf "%q" $path}}
{{- end}}
)

func main() { tool.Main({{range $i, $path := .Games}}game{{$i}}.Game, {{end}}) }
`))

// generateTool writes the program of a tool, and returns its package.
func (p *Project) generateTool(ctx context.Context, tool string, games []*game) (string, error) {
	var importPaths []string
	for _, g := range games {
		importPaths = append(importPaths, g.importPath)
	}
	if err := generateGo(p.work("tools", tool, "main.go"), toolMain, map[string]any{"Tool": tool, "Games": importPaths}); err != nil {
		return "", err
	}
	program := "./" + workFolder + "/tools/" + tool
	return program, p.goTool.require(ctx, program)
}

// describe checks the rules and returns their TypeScript modules, with nothing that only pages need.
func (p *Project) describe(ctx context.Context) (modules map[string][]byte, err error) {
	err = p.step("Reading the rules", func() error {
		if err := p.goTool.addServerRequirements(ctx, p.work("modules")); err != nil {
			return err
		}
		if err := p.checkImports(ctx); err != nil {
			return err
		}
		modules, err = p.describeGames(ctx, p.games)
		return err
	})
	return modules, err
}

// choose returns the game with a name or in a folder, or all of them for no name.
func (p *Project) choose(name string) ([]*game, error) {
	if name = strings.TrimSpace(name); name == "" {
		return p.games, nil
	}
	if i := slices.IndexFunc(p.games, func(g *game) bool { return strings.EqualFold(g.name, name) || g.folder == name }); i >= 0 {
		return p.games[i : i+1], nil
	}
	return nil, fmt.Errorf("this project has no game named %q: it has %s", name, strings.Join(namesOf(p.games), ", "))
}

func namesOf(games []*game) (names []string) {
	for _, g := range games {
		names = append(names, g.name)
	}
	return names
}

// BuildLoad makes the program that plays many clients of one game: the one with a name, or else
// the one whose page is in a folder, or else the only one. Start it before Close.
func (p *Project) BuildLoad(ctx context.Context, name, folder string) (executable string, err error) {
	if _, err := p.describe(ctx); err != nil {
		return "", err
	}
	if name == "" && slices.ContainsFunc(p.games, func(g *game) bool { return g.folder == folder }) {
		name = folder
	}
	games, err := p.choose(name)
	if err != nil {
		return "", err
	}
	if len(games) > 1 {
		return "", fmt.Errorf("this project has several games: choose one of %s with --game", strings.Join(namesOf(games), ", "))
	}
	executable = p.work("bin", p.goTool.host.executable("load-"+games[0].name))
	return executable, p.step("Compiling the clients", func() error {
		program, err := p.generateTool(ctx, "load", games)
		if err != nil {
			return err
		}
		return p.goTool.build(ctx, p.goTool.host, executable, program)
	})
}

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
		return p.goTool.build(ctx, browserTarget, order.WebAssembly, slices.Concat(predictFlags(), []string{"-buildmode=exe", program})...)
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
