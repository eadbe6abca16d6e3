package project

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/tickwire/tickwire/internal/verdict"
	"github.com/tickwire/tickwire/internal/webfiles"
)

// weigh measures a game's download, and finds the imports that add to it. It may write to scratch.
func (p *Project) weigh(ctx context.Context, g *game, scratch string) (*verdict.Download, error) {
	module, err := p.download(ctx, g)
	if err != nil {
		return nil, err
	}
	packed, urlPath := p.work("weighed", g.name), "/"+g.name+".wasm"
	manifest, err := pack(ctx, packed, site{urlPath: {module, true}}, Release)
	if err != nil {
		return nil, err
	}
	compressed, err := os.Stat(filepath.Join(packed, manifest[urlPath].BlobIn(webfiles.Brotli)))
	if err != nil {
		return nil, err
	}

	named, err := p.compileWasm(ctx, g.mainPackage(), scratch, predictTag, "-ldflags=-w")
	if err != nil {
		return nil, err
	}
	functions, err := functionSizes(named)
	if err != nil {
		return nil, err
	}
	framework, err := p.listPackages(ctx, predictTag, Framework+"/launch/browser")
	if err != nil {
		return nil, err
	}
	return &verdict.Download{BrotliBytes: int(compressed.Size()), Imports: costlyImports(g, framework, functions)}, nil
}

// costlyImports lists what the project's own packages import beyond what the framework does.
func costlyImports(g *game, framework map[string]*goPackage, functions map[string]int) []verdict.Import {
	const leastShare = 0.01
	sizes, total := packageSizes(functions, g.packages)
	own := func(importPath string) bool {
		return g.packages[importPath] != nil && g.packages[importPath].Module.Main && framework[importPath] == nil
	}
	found := []verdict.Import{}
	for _, chain := range importChains(g.packages, g.importPath)[1:] {
		imported := chain[len(chain)-1]
		if own(imported) || !own(chain[len(chain)-2]) {
			continue
		}
		size := 0
		for _, further := range importChains(g.packages, imported) {
			if needed := further[len(further)-1]; framework[needed] == nil {
				size += sizes[needed]
			}
		}
		if share := float64(size) / float64(total); share >= leastShare {
			found = append(found, verdict.Import{Chain: chain, Share: share})
		}
	}
	slices.SortStableFunc(found, func(a, b verdict.Import) int { return cmp.Compare(b.Share, a.Share) })
	return found
}
