package project

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// hostOnlyPackages do I/O. Rules ship to every browser, with any address or key that is in them.
var hostOnlyPackages = []string{"net/http", "database/sql"}

// goPackage is what `go list` says of a package, as it is built for the browser.
type goPackage struct {
	ImportPath, Dir  string
	Imports, GoFiles []string
	EmbedPatterns    []string
	DepOnly          bool
	Module           struct {
		Main    bool
		Replace *struct{ Version string }
	}
}

// listPackages returns the packages that args name and all that they import, by import path.
func (p *Project) listPackages(ctx context.Context, args ...string) (map[string]*goPackage, error) {
	args = append([]string{"-deps", "-json=ImportPath,Dir,Imports,GoFiles,EmbedPatterns,DepOnly,Module"}, args...)
	out, err := p.goTool.run(ctx, browserTarget, "list", args...)
	if err != nil {
		return nil, err
	}
	packages := map[string]*goPackage{}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		listed := &goPackage{}
		if err := decoder.Decode(listed); err != nil {
			return nil, fmt.Errorf("reading go list: %w", err)
		}
		packages[listed.ImportPath] = listed
	}
	return packages, nil
}

// checkImports learns each game's import path, and refuses rules that reach a host-only package.
func (p *Project) checkImports(ctx context.Context) error {
	var folders []string
	for _, g := range p.games {
		folders = append(folders, "./"+g.folder)
	}
	packages, err := p.listPackages(ctx, folders...)
	if err != nil {
		return err
	}
	for _, g := range p.games {
		for _, listed := range packages {
			if !listed.DepOnly && sameFile(listed.Dir, filepath.Join(p.dir, g.folder)) {
				g.importPath, g.packages = listed.ImportPath, packages
			}
		}
		if chain := hostOnlyChain(packages, g.importPath); chain != nil {
			return fmt.Errorf("rules ship to the browser and cannot import %s (%s): that code belongs in %s/",
				chain[len(chain)-1], strings.Join(chain, " -> "), hostFolder)
		}
	}
	return nil
}

// sourceFiles lists the files of the rules, or of a package that they import.
func (g *game) sourceFiles(importPath string) (files []string) {
	if listed := g.packages[importPath]; listed != nil {
		for _, name := range listed.GoFiles {
			files = append(files, filepath.Join(listed.Dir, name))
		}
	}
	return files
}

// hostOnlyChain returns the shortest chain of imports from a package to a host-only one, or nil.
func hostOnlyChain(packages map[string]*goPackage, from string) []string {
	for _, chain := range importChains(packages, from) {
		if slices.Contains(hostOnlyPackages, chain[len(chain)-1]) {
			return chain
		}
	}
	return nil
}

// importChains returns the shortest chain from a package to itself and to each that it reaches,
// the shorter ones first.
func importChains(packages map[string]*goPackage, from string) [][]string {
	chains, seen := [][]string{{from}}, map[string]bool{from: true}
	for i := 0; i < len(chains); i++ {
		last := packages[chains[i][len(chains[i])-1]]
		if last == nil {
			continue
		}
		for _, next := range last.Imports {
			if !seen[next] {
				seen[next] = true
				chains = append(chains, append(slices.Clip(chains[i]), next))
			}
		}
	}
	return chains
}
