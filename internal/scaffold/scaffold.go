// Package scaffold makes a new project: a renamed copy of the game in starter, as a module of its own.
package scaffold

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"html"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tickwire/tickwire/internal/project"
)

//go:embed starter/*.go starter/README.md starter/tsconfig.json starter/web
var starter embed.FS

// Options describe a new project.
type Options struct {
	Dir    string // its last element names the project
	Module string // empty for one made from the name
	Clone  string // a clone of Tickwire to use, or empty for the one that this program came from
}

// Create makes a project that is ready to run. It never overwrites a file, and if it fails it
// removes what it made.
func Create(ctx context.Context, options Options, progress io.Writer) (err error) {
	if strings.TrimSpace(options.Dir) == "" {
		return errors.New("a project needs a name, such as my-game")
	}
	dir, err := filepath.Abs(strings.TrimSpace(options.Dir))
	if err != nil {
		return err
	}
	if err := checkVacant(dir); err != nil {
		return err
	}
	files, err := projectFiles(ctx, filepath.Base(dir), options)
	if err != nil {
		return err
	}

	var made creation
	defer func() {
		if err != nil {
			made.undo()
		}
	}()
	if err := made.write(dir, files); err != nil {
		return err
	}
	made.expect(dir, "go.work", "go.work.sum", project.WorkFolder)
	return prepare(ctx, dir, progress)
}

// checkVacant accepts a folder that is missing, or empty but for what git or a file manager left.
func checkVacant(dir string) error {
	info, err := os.Stat(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil && !info.IsDir() {
		return fmt.Errorf("%s already exists, and is not a folder: choose another name", dir)
	}
	entries, err := os.ReadDir(dir)
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() != ".git" && e.Name() != ".DS_Store" }) {
		return fmt.Errorf("%s already exists, and is not empty: choose another name", dir)
	}
	return err
}

func projectFiles(ctx context.Context, title string, options Options) (map[string][]byte, error) {
	n, err := namesFor(title)
	if err != nil {
		return nil, err
	}
	if options.Module != "" {
		if n.module = strings.TrimSpace(options.Module); !modulePath.MatchString(n.module) {
			return nil, fmt.Errorf("%q is not a Go module path: write it like github.com/you/%s", n.module, n.game)
		}
	}
	var f framework
	if options.Clone != "" {
		f, err = cloneAt(options.Clone)
	} else {
		f, err = ownFramework(ctx)
	}
	if err != nil {
		return nil, err
	}

	files := map[string][]byte{".gitignore": []byte("/server\n/server.exe\nnode_modules/\n")}
	files["go.mod"], files["go.sum"] = f.moduleFiles(n.module)
	rename := strings.NewReplacer(
		"ackage starter", "ackage "+n.goPackage, "starter", n.game,
		"Starter", html.EscapeString(n.title), // which Markdown reads too
	)
	err = fs.WalkDir(starter, "starter", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := starter.ReadFile(name)
		files[strings.TrimPrefix(name, "starter/")] = []byte(rename.Replace(string(text)))
		return err
	})
	return files, err
}

// prepare completes go.mod, and writes the types that an editor looks for.
func prepare(ctx context.Context, dir string, progress io.Writer) error {
	// Unlike `go mod tidy`, this fetches nothing for the tests of other modules.
	fmt.Fprintln(progress, "Fetching Go modules")
	if _, err := project.Go(ctx, dir, "list", "-mod=mod", "-deps", "-test", ".", "tool"); err != nil {
		return err
	}
	// Go refuses to build a module that lies under a workspace and is not part of it.
	if underWorkspace(dir) {
		if _, err := project.Go(ctx, dir, "work", "init", "."); err != nil {
			return err
		}
	}
	p, err := project.Open(ctx, dir, progress)
	if err != nil {
		return err
	}
	defer p.Close()
	return p.Types(ctx)
}

func underWorkspace(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "go.work"))
	return err == nil || filepath.Dir(dir) != dir && underWorkspace(filepath.Dir(dir))
}
