package project

import (
	"context"
	"os"
	"slices"
)

const (
	predictTag = "-tags=tickwire_predict"
	// localName ends the name of a game's larger build, which can run a whole room.
	localName = ".local"
)

// wasmFlags turn off inlining, which adds 40 kB to the download, everywhere but in the rules and
// in the few packages where a frame's time goes.
var wasmFlags = []string{
	"-buildmode=c-shared", "-trimpath",
	"-gcflags=std=-l", "-gcflags=math/...=", "-gcflags=encoding/binary=", "-gcflags=" + Framework + "/internal/...=-l",
	"-gcflags=" + Framework + "/internal/bits=", "-gcflags=" + Framework + "/internal/rows=",
	"-gcflags=" + Framework + "/internal/schema=", "-gcflags=" + Framework + "/internal/snapshot=",
}

// compileWasm compiles a main package for the browser into output, and returns the module.
func (p *Project) compileWasm(ctx context.Context, program, output string, flags ...string) ([]byte, error) {
	if err := p.goTool.build(ctx, browserTarget, output, slices.Concat(wasmFlags, flags, []string{program})...); err != nil {
		return nil, err
	}
	return os.ReadFile(output)
}

func (p *Project) compileSmall(ctx context.Context, g *game, suffix string, flags ...string) ([]byte, error) {
	module, err := p.compileWasm(ctx, g.mainPackage(), p.work("bin", g.program()+suffix+".wasm"), flags...)
	if err != nil {
		return nil, err
	}
	return shrink(module)
}

// download returns the WebAssembly that every player of a game fetches.
func (p *Project) download(ctx context.Context, g *game) ([]byte, error) {
	return p.compileSmall(ctx, g, "", predictTag)
}

// compileForDev builds the WebAssembly that can run a room too, so that one build serves every page.
func (p *Project) compileForDev(ctx context.Context, g *game) ([]byte, error) {
	return p.compileWasm(ctx, g.mainPackage(), p.work("bin", g.program()+".dev.wasm"), "-tags=tickwire_dev")
}

// addWebAssembly builds a game twice: to predict, which every player downloads, and to run a whole
// room, which only a page that plays with no server does.
func (p *Project) addWebAssembly(ctx context.Context, s site, g *game) error {
	return p.step("Compiling "+g.name+" to WebAssembly", func() error {
		online, err := p.download(ctx, g)
		if err != nil {
			return err
		}
		local, err := p.compileSmall(ctx, g, localName)
		if err != nil {
			return err
		}
		g.wasmURL, g.localURL = s.addHashed(g.name+".wasm", online), s.addHashed(g.name+localName+".wasm", local)
		return nil
	})
}
