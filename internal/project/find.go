package project

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const (
	hostFolder = "host"
	webFolder  = "web"
	pageFile   = "index.html"
)

// reservedFolders are paths that the server answers itself.
var reservedFolders = []string{"assets", "healthz", "tickwire"}

type game struct {
	folder string // "." for the project's own folder

	importPath        string // known once the imports are checked
	name              string // known once the game has described itself
	wasmURL, localURL string // known once it is compiled
}

// findGames returns the packages, in dir and directly under it, that declare Game and have a page.
func findGames(dir string) ([]*game, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	folders := []string{"."}
	for _, entry := range entries {
		if name := entry.Name(); entry.IsDir() && name != hostFolder && name[0] != '.' && name[0] != '_' {
			folders = append(folders, name)
		}
	}

	var games []*game
	for _, folder := range folders {
		if !isFile(filepath.Join(dir, folder, webFolder, pageFile)) {
			continue
		}
		declared, err := declaresGame(filepath.Join(dir, folder))
		switch {
		case err != nil:
			return nil, err
		case declared && slices.Contains(reservedFolders, folder):
			return nil, fmt.Errorf("the server uses the path /%s itself: rename the folder %s", folder, filepath.Join(dir, folder))
		case declared:
			games = append(games, &game{folder: folder})
		}
	}
	if len(games) == 0 {
		return nil, fmt.Errorf("no game in %s or directly under it: a game is a Go package that declares `var Game` and has web/index.html", dir)
	}
	return games, nil
}

func declaresGame(dir string) (bool, error) {
	for _, name := range goFiles(dir) {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err != nil {
			return false, err
		}
		if !declaresVariable(file, "Game") {
			continue
		}
		if file.Name.Name == "main" {
			return false, fmt.Errorf("%s declares Game in package main, which cannot be imported: give the package another name", name)
		}
		return true, nil
	}
	return false, nil
}

func declaresVariable(file *ast.File, name string) bool {
	for _, declaration := range file.Decls {
		group, ok := declaration.(*ast.GenDecl)
		if !ok || group.Tok != token.VAR {
			continue
		}
		for _, spec := range group.Specs {
			if slices.ContainsFunc(spec.(*ast.ValueSpec).Names, func(id *ast.Ident) bool { return id.Name == name }) {
				return true
			}
		}
	}
	return false
}

// goFiles lists the files of the package in dir, without its tests.
func goFiles(dir string) []string {
	entries, _ := os.ReadDir(dir) // a missing folder has no files
	var files []string
	for _, entry := range entries {
		name := entry.Name()
		if path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			continue
		}
		// A file that cannot be matched is listed, so that its mistake gets reported.
		if match, err := build.Default.MatchFile(dir, name); match || err != nil {
			files = append(files, filepath.Join(dir, name))
		}
	}
	return files
}

func hasGoFiles(dir string) bool { return len(goFiles(dir)) > 0 }
