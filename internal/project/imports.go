package project

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// hostOnlyPackages do I/O. Rules ship to every browser, with any address or key that is in them.
var hostOnlyPackages = []string{"net/http", "database/sql"}

// checkImports learns each game's import path, and refuses rules that reach a host-only package.
func (p *Project) checkImports(ctx context.Context) error {
	for _, g := range p.games {
		out, err := p.goTool.run(ctx, browserTarget, "list", "-deps", "-json=ImportPath,Imports", "./"+g.folder)
		if err != nil {
			return err
		}
		imports := map[string][]string{}
		for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
			var listed struct {
				ImportPath string
				Imports    []string
			}
			if err := decoder.Decode(&listed); err != nil {
				return fmt.Errorf("reading go list: %w", err)
			}
			imports[listed.ImportPath] = listed.Imports
			g.importPath = listed.ImportPath // a package is listed after all that it imports
		}
		if chain := hostOnlyChain(imports, g.importPath); chain != nil {
			return fmt.Errorf("rules ship to the browser and cannot import %s (%s): that code belongs in %s/",
				chain[len(chain)-1], strings.Join(chain, " -> "), hostFolder)
		}
	}
	return nil
}

// hostOnlyChain returns the shortest chain of imports from a package to a host-only one, or nil.
func hostOnlyChain(imports map[string][]string, from string) []string {
	seen := map[string]bool{}
	for queue := [][]string{{from}}; len(queue) > 0; queue = queue[1:] {
		chain := queue[0]
		last := chain[len(chain)-1]
		if slices.Contains(hostOnlyPackages, last) {
			return chain
		}
		for _, next := range imports[last] {
			if !seen[next] {
				seen[next] = true
				queue = append(queue, append(slices.Clip(chain), next))
			}
		}
	}
	return nil
}
