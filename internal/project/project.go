// Package project turns a folder of games into one server program.
//
// A build finds the games, runs each natively to get its TypeScript types, compiles each to
// WebAssembly, bundles the pages, compresses everything, and compiles a server that embeds the result.
// All that it generates is in the project's .tickwire folder, which is also its cache.
package project

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	// Framework is the path of Tickwire's module.
	Framework = "github.com/tickwire/tickwire"
	// WorkFolder holds all that a build generates.
	WorkFolder = ".tickwire"
)

// Project is a folder of games that this process alone may build until Close.
type Project struct {
	dir      string
	games    []*game
	hasHost  bool
	goTool   *goTool
	lock     *flock.Flock
	progress io.Writer

	pageVersions map[*game]string
	bundled      *bundles // nil until the pages are bundled
}

// Open finds the games in dir, and waits for any other build of it to end. Builds write their
// progress to progress.
func Open(ctx context.Context, dir string, progress io.Writer) (*Project, error) {
	dir, err := realFolder(dir)
	if err != nil {
		return nil, err
	}
	p := &Project{dir: dir, progress: progress, pageVersions: map[*game]string{}, hasHost: hasGoFiles(filepath.Join(dir, hostFolder))}
	if p.goTool, err = newGoTool(ctx, dir); err != nil {
		return nil, err
	}
	if p.games, err = findGames(dir); err != nil {
		return nil, err
	}
	if err := p.acquire(ctx); err != nil {
		return nil, err
	}
	return p, nil
}

// Close lets other builds of the project run. They may replace the files that this one made.
func (p *Project) Close() error { return p.lock.Close() }

func (p *Project) acquire(ctx context.Context) error {
	if err := writeFile(p.work(".gitignore"), []byte("*\n")); err != nil {
		return err
	}
	p.lock = flock.New(p.work("lock"))
	if locked, err := p.lock.TryLock(); locked || err != nil {
		return err
	}
	return p.step("Waiting for another build of this project", func() error {
		_, err := p.lock.TryLockContext(ctx, 50*time.Millisecond)
		return err
	})
}

// work returns a path in the folder of generated files.
func (p *Project) work(elements ...string) string {
	return filepath.Join(p.dir, WorkFolder, filepath.Join(elements...))
}

// step shows what is being done, and then how long it took.
func (p *Project) step(title string, do func() error) error {
	fmt.Fprintf(p.progress, "%s... ", title)
	start := time.Now()
	if err := do(); err != nil {
		fmt.Fprintln(p.progress, "stopped")
		return err
	}
	fmt.Fprintf(p.progress, "%.1f s\n", time.Since(start).Seconds())
	return nil
}

// realFolder returns the absolute path of dir without symbolic links, as the tools report paths.
func realFolder(dir string) (string, error) {
	info, err := os.Stat(dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() {
		return "", fmt.Errorf("there is no folder %s", dir)
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}
