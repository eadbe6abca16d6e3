package project

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/tickwire/tickwire/internal/webfiles"
)

// Mode says what a build is for.
type Mode string

const (
	// dev has source maps, and is served from memory.
	dev Mode = "dev"
	// Release builds the smallest downloads, for the machine that GOOS and GOARCH name.
	Release Mode = "release"
	// Quick is Release, but compressed quickly.
	Quick Mode = "quick"
)

// build makes the server and returns its path.
func (p *Project) build(ctx context.Context, mode Mode) (executable string, err error) {
	if err := p.Types(ctx); err != nil {
		return "", err
	}
	s := site{}
	for _, g := range p.games {
		if err := p.addWebAssembly(ctx, s, g); err != nil {
			return "", err
		}
	}
	if err := p.step("Bundling the pages", func() error { return p.addPages(s, mode) }); err != nil {
		return "", err
	}

	packed := p.work(string(mode), webfiles.Folder)
	var manifest webfiles.Manifest
	err = p.step("Compressing", func() (err error) {
		manifest, err = pack(ctx, packed, s, mode)
		return err
	})
	if err == nil {
		err = p.reportSizes(packed, manifest)
	}
	if err != nil {
		return "", err
	}

	err = p.step("Compiling the server", func() (err error) {
		executable, err = p.compileServer(ctx, mode, p.goTool.release, "-trimpath")
		return err
	})
	return executable, err
}

// BuildTo makes the server and saves it as output, which may be running.
func (p *Project) BuildTo(ctx context.Context, output string, mode Mode) error {
	if info, err := os.Stat(output); err == nil && !info.Mode().IsRegular() || output == "" || os.IsPathSeparator(output[len(output)-1]) {
		return fmt.Errorf("cannot write the server to %q: name a file", output)
	}
	executable, err := p.build(ctx, mode)
	if err != nil {
		return err
	}
	return copyProgram(executable, output)
}

func (p *Project) reportSizes(packed string, manifest webfiles.Manifest) error {
	for _, g := range p.games {
		info, err := os.Stat(filepath.Join(packed, manifest[g.wasmURL].BlobIn(webfiles.Brotli)))
		if err != nil {
			return err
		}
		fmt.Fprintf(p.progress, "  %s: %d kB of WebAssembly with Brotli\n", g.name, (info.Size()+500)/1000)
	}
	return nil
}

func (p *Project) compileServer(ctx context.Context, mode Mode, machine target, flags ...string) (string, error) {
	var source serverSource
	for _, g := range p.games {
		source.Games = append(source.Games, g.importPath)
	}
	if mode != dev {
		source.Builds = p.buildNames()
	}
	if p.hasHost {
		first := p.games[0]
		source.Host = path.Join(strings.TrimSuffix(first.importPath, "/"+first.folder), hostFolder)
	}
	if err := generateGo(p.work(string(mode), "main.go"), serverMain, source); err != nil {
		return "", err
	}
	executable := p.work("bin", machine.executable("server-"+string(mode)))
	return executable, p.goTool.build(ctx, machine, executable, append(flags, "./"+WorkFolder+"/"+string(mode))...)
}

// buildNames maps each game's name to its WebAssembly's URL, with its page's version as the fragment.
func (p *Project) buildNames() map[string]string {
	names := map[string]string{}
	for _, g := range p.games {
		names[g.name] = g.wasmURL + "#" + p.pageVersions[g]
		names[g.name+localName] = g.localURL
	}
	return names
}
