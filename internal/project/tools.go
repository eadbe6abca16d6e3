package project

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"text/template"
)

// toolMain gives games to the Main of a package under launch.
var toolMain = template.Must(template.New("tool").Parse(generatedHeader + `package main

import (
	tool "` + Framework + `/launch/{{.Tool}}"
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
	program := "./" + WorkFolder + "/tools/" + tool
	return program, p.goTool.require(ctx, program)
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
