package project

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/tickwire/tickwire/internal/typescript"
)

// program names a game's generated main package, and the files that are compiled from it.
func (g *game) program() string {
	if g.folder == "." {
		return "game"
	}
	return "game-" + g.folder
}

func (g *game) mainPackage() string { return "./" + WorkFolder + "/go/" + g.program() }

// describe checks the rules and returns their TypeScript modules, with nothing that only pages need.
func (p *Project) describe(ctx context.Context) (modules map[string][]byte, err error) {
	err = p.step("Checking the rules", func() error {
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

// describeGames runs games natively, which checks their declarations, and learns their names. It
// returns the TypeScript modules of all the project's games by file name.
func (p *Project) describeGames(ctx context.Context, games []*game) (map[string][]byte, error) {
	var mains []string
	for _, g := range games {
		if err := generateGo(filepath.Join(p.dir, g.mainPackage(), "main.go"), gameMain, g.importPath); err != nil {
			return nil, err
		}
		mains = append(mains, g.mainPackage())
	}
	host := p.goTool.host
	if len(games) > 0 {
		if err := p.goTool.build(ctx, host, p.work("bin")+string(filepath.Separator), mains...); err != nil {
			return nil, err
		}
	}
	for _, g := range games {
		out, err := run(ctx, p.dir, nil, p.work("bin", host.executable(g.program())))
		if err != nil {
			return nil, err
		}
		name, module, _ := bytes.Cut(out, []byte("\n"))
		g.name = string(name)
		if g.name == "" || strings.ContainsAny(g.name, `/\:?#% `) {
			return nil, fmt.Errorf("%s gave %q as its name, which cannot name a file: check Game.Name, and that the package prints nothing as it loads", g.importPath, g.name)
		}
		g.module = append(module, typescript.Constants(g.importPath, g.sourceFiles)...)
	}

	modules := map[string][]byte{}
	for _, g := range p.games {
		if _, taken := modules[g.name+".ts"]; taken {
			return nil, fmt.Errorf("two games are named %q: change Game.Name in %s", g.name, g.importPath)
		}
		modules[g.name+".ts"] = g.module
	}
	return modules, nil
}
