package project

import (
	"bytes"
	"context"
	"crypto/rand"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/tickwire/tickwire/internal/devlink"
)

// A Rebuilder builds a project again and again for `tickwire dev`, and repeats only the work that a
// change calls for. It holds the project's lock only while it builds.
type Rebuilder struct {
	dir      string
	tags     string
	progress io.Writer

	changed changes  // since the last good build
	last    *Project // that build's
	built   DevBuild
	modules map[string][]byte // TypeScript, by file name
	wasm    site
}

// A DevBuild is a server, and what to hand it.
type DevBuild struct {
	devlink.Build
	// Executable is the caller's to remove. Later builds leave it alone, and may name it again.
	Executable string
}

// NewRebuilder returns a builder of the project in dir. A slim server takes less time to link.
func NewRebuilder(dir string, slim bool, progress io.Writer) (*Rebuilder, error) {
	r := &Rebuilder{tags: "-tags=tickwire_dev", progress: progress, changed: changes{}}
	if slim {
		r.tags += ",tickwire_slim"
	}
	var err error
	if r.dir, err = realFolder(dir); err == nil {
		r.built.Tools, err = devTools()
	}
	return r, err
}

// Dir returns the project's folder, as the paths given to Note must spell it.
func (r *Rebuilder) Dir() string { return r.dir }

// Tools returns the files of the inspector and of the script in pages.
func (r *Rebuilder) Tools() devlink.Folder { return r.built.Tools }

// Build brings the project up to date with all that Note was told.
func (r *Rebuilder) Build(ctx context.Context) (DevBuild, error) {
	p, err := Open(ctx, r.dir, r.progress)
	if err != nil {
		return DevBuild{}, err
	}
	defer p.Close()
	if err := p.installPackages(ctx); err != nil {
		return DevBuild{}, err
	}
	if r.last != nil {
		err = r.build(ctx, p)
	} else {
		_ = os.RemoveAll(p.work("bin", "running")) // what a killed command left behind
		err = p.step("Building", func() error { return r.build(ctx, p) })
	}
	return r.built, err
}

func (r *Rebuilder) build(ctx context.Context, p *Project) error {
	stale, err := r.carryOver(ctx, p)
	if err != nil {
		return err
	}
	executable, compiled := r.built.Executable, make([][]byte, len(stale))
	var modules map[string][]byte
	group, groupCtx := errgroup.WithContext(ctx)
	if len(stale) > 0 || len(p.games) != len(r.last.games) || r.changed.reachServer(r.dir) || !isFile(executable) {
		group.Go(func() (err error) { // first, since it takes longest
			executable, err = r.compileServer(groupCtx, p)
			return err
		})
	}
	group.Go(func() (err error) { // one after the other, which leaves the server's linker a core
		modules, err = p.describeGames(groupCtx, stale)
		for i := 0; i < len(stale) && err == nil; i++ {
			compiled[i], err = p.compileForDev(groupCtx, stale[i])
		}
		return err
	})
	if err = group.Wait(); err == nil {
		err = r.assemble(p, stale, compiled, modules, executable)
	}
	if err != nil && executable != r.built.Executable {
		_ = os.Remove(executable) // it only takes room
	}
	return err
}

// carryOver gives p what is still true of the last build, and returns the games to compile.
func (r *Rebuilder) carryOver(ctx context.Context, p *Project) (stale []*game, err error) {
	requirements := p.work(string(dev), "modules")
	if r.last == nil || r.changed.reachModules() || !isFile(p.work(string(dev), "main.go")) {
		stale, err = p.games, p.goTool.addServerRequirements(ctx, requirements)
	} else {
		p.goTool.moduleFlags = r.last.goTool.moduleFlags
		for _, g := range p.games {
			i := slices.IndexFunc(r.last.games, func(old *game) bool { return old.folder == g.folder })
			if i >= 0 && !r.changed.reachRules(r.last.games[i]) {
				*g = *r.last.games[i]
			} else {
				stale = append(stale, g)
			}
		}
	}
	if err == nil && len(stale) > 0 {
		err = p.checkImports(ctx)
	}
	return stale, err
}

// compileServer returns a name that no later build overwrites, so that an old server can start again.
// It keeps full paths: editors can open them from a stack, and Go's cache already holds them.
func (r *Rebuilder) compileServer(ctx context.Context, p *Project) (string, error) {
	linked, err := p.compileServer(ctx, dev, p.goTool.host, r.tags)
	if err != nil || sameFile(linked, r.built.Executable) {
		return r.built.Executable, err
	}
	kept := p.work("bin", "running", p.goTool.host.executable("server-"+rand.Text()[:8]))
	if os.MkdirAll(filepath.Dir(kept), 0o777) == nil && os.Link(linked, kept) == nil {
		return kept, nil
	}
	return kept, copyProgram(linked, kept)
}

// assemble makes the site, and with that the build counts as good.
func (r *Rebuilder) assemble(p *Project, stale []*game, compiled [][]byte, modules map[string][]byte, executable string) error {
	wasm := site{}
	for _, g := range p.games {
		if i := slices.Index(stale, g); i >= 0 {
			g.wasmURL = wasm.addHashed(g.name+".wasm", compiled[i])
			g.localURL = g.wasmURL
		} else {
			wasm[g.wasmURL] = r.wasm[g.wasmURL]
		}
	}
	if r.last != nil && r.changed.onlyGo() && maps.EqualFunc(modules, r.modules, bytes.Equal) && samePages(p.games, r.last.games) {
		p.bundled = r.last.bundled
	}
	s := maps.Clone(wasm)
	if err := p.writeTypeScript(modules); err != nil {
		return err
	}
	if err := p.addPages(s, dev); err != nil {
		return err
	}
	pages := p.addDevScript(s)
	files, version := s.inMemory()
	r.built.Executable, r.built.Files, r.built.WebAssembly = executable, files, p.buildNames()
	r.built.Status = devlink.Status{Build: contentHash([]byte(version + executable)), Pages: pages}
	r.last, r.modules, r.wasm, r.changed = p, modules, wasm, changes{}
	return nil
}

func samePages(a, b []*game) bool {
	return slices.EqualFunc(a, b, func(a, b *game) bool { return a.folder == b.folder })
}
