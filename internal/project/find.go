package project

import (
	"cmp"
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

	importPath        string                // known once the imports are checked
	packages          map[string]*goPackage // likewise: the rules and all that they import, by path
	name              string                // known once the game has described itself
	module            []byte                // likewise: its TypeScript
	wasmURL, localURL string                // known once it is compiled
}

// findGames returns the packages, in dir and directly under it, that declare Game and have a page.
// In a project whose pages are all made elsewhere, it returns those that declare Game.
func findGames(dir string) ([]*game, error) {
	folders, err := subfolders(dir)
	if err != nil {
		return nil, err
	}
	folders = slices.DeleteFunc(folders, func(folder string) bool { return isModule(filepath.Join(dir, folder)) })
	folders = slices.Insert(folders, 0, ".")
	withPages := slices.DeleteFunc(slices.Clone(folders), func(folder string) bool { return !hasPage(filepath.Join(dir, folder)) })

	games, err := gamesIn(dir, withPages)
	if len(games) == 0 && err == nil {
		games, err = gamesIn(dir, folders)
	}
	if len(games) == 0 && err == nil {
		const what = "a game is a Go package that declares `var Game`, and `tickwire new NAME` makes one"
		return nil, fmt.Errorf("no game in %s or directly under it: %s", dir, cmp.Or(projectNear(dir), what))
	}
	return games, err
}

func gamesIn(dir string, folders []string) (games []*game, err error) {
	for _, folder := range folders {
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
	return games, nil
}

// subfolders lists the folders in dir that may hold a game.
func subfolders(dir string) (folders []string, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if name := entry.Name(); entry.IsDir() && name != hostFolder && name[0] != '.' && name[0] != '_' {
			folders = append(folders, name)
		}
	}
	return folders, err
}

func hasPage(dir string) bool { return isFile(filepath.Join(dir, webFolder, pageFile)) }

func isModule(dir string) bool { return isFile(filepath.Join(dir, "go.mod")) }

// projectNear points someone who is in the wrong folder to a project above or just below, if there is one.
func projectNear(dir string) string {
	var near []string
	for above := dir; !isModule(above) && filepath.Dir(above) != above; {
		above = filepath.Dir(above)
		near = append(near, above)
	}
	below, _ := subfolders(dir) // this is only a hint
	for _, folder := range below {
		near = append(near, filepath.Join(dir, folder))
	}
	for _, other := range near {
		if hasPage(other) && (isModule(other) || isFile(filepath.Join(other, "tsconfig.json"))) {
			return "the project may be " + other + "; run the command there, or name that folder"
		}
	}
	return ""
}

func declaresGame(dir string) (bool, error) {
	for _, name := range goFiles(dir) {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err != nil {
			return false, Diagnostics(err.Error())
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
