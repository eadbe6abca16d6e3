package project

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const separator = string(filepath.Separator)

// changes is a set of absolute paths. A folder's ends in a separator, and stands for all in it.
type changes map[string]bool

// Note takes in files that have changed, and reports whether a build could depend on any of them.
// A path that ends in a separator is a folder that came or went.
func (r *Rebuilder) Note(paths []string) (matters bool) {
	for _, file := range paths {
		one, e := changes{file: true}, extension(file)
		bundled := slices.Contains(sourceExtensions, e) || textTypes[e] != "" || assetTypes[e] != ""
		switch {
		case strings.HasSuffix(file, "_test.go"):
		case bundled || inWebFolder(r.dir, file) || one.reachServer(r.dir) || one.reachModules(),
			r.last != nil && slices.ContainsFunc(r.last.games, one.reachRules):
			r.changed[file], matters = true, true
		}
	}
	return matters
}

// OtherFolders lists the folders outside the project that hold its go.mod, or packages that its rules
// import and that an author can edit.
func (r *Rebuilder) OtherFolders() []string {
	if r.last == nil {
		return nil
	}
	folders := map[string]bool{filepath.Dir(r.last.goTool.goMod): true}
	for _, listed := range r.last.games[0].packages { // which are those of all the games
		if module := listed.Module; module.Main || module.Replace != nil && module.Replace.Version == "" {
			folders[listed.Dir] = true
		}
	}
	return slices.DeleteFunc(slices.Collect(maps.Keys(folders)), func(folder string) bool { return isWithin(r.dir, folder) })
}

func (c changes) any(test func(file string) bool) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(c)), test)
}

func (c changes) onlyGo() bool {
	return !c.any(func(file string) bool { return extension(file) != ".go" })
}

func (c changes) reachModules() bool {
	return c.any(func(file string) bool {
		return slices.Contains([]string{"go.mod", "go.sum", "go.work"}, filepath.Base(file))
	})
}

// reachServer counts every file in the host folder, since its code may embed any of them.
func (c changes) reachServer(dir string) bool {
	return c.any(func(file string) bool {
		return extension(file) == ".go" || strings.HasSuffix(file, separator) || isWithin(filepath.Join(dir, hostFolder), file)
	})
}

func (c changes) reachRules(g *game) bool {
	return slices.ContainsFunc(importChains(g.packages, g.importPath), func(chain []string) bool {
		listed := g.packages[chain[len(chain)-1]]
		return listed != nil && c.any(listed.dependsOn)
	})
}

func (listed *goPackage) dependsOn(file string) bool {
	if strings.HasSuffix(file, separator) && isWithin(file, listed.Dir) || extension(file) == ".go" && filepath.Dir(file) == listed.Dir {
		return true
	}
	name, inside := strings.CutPrefix(file, listed.Dir+separator)
	if !inside {
		return false
	}
	// A pattern that matches a folder embeds all in it, and a new folder may hold a match.
	parts := strings.Split(strings.TrimSuffix(name, separator), separator)
	return slices.ContainsFunc(listed.EmbedPatterns, func(pattern string) bool {
		wanted := strings.Split(strings.TrimPrefix(pattern, "all:"), "/")
		shared := min(len(wanted), len(parts))
		matches, _ := path.Match(path.Join(wanted[:shared]...), path.Join(parts[:shared]...)) // Go has checked it
		return matches
	})
}

func inWebFolder(dir, file string) bool {
	name, inside := strings.CutPrefix(file, dir+separator)
	return inside && slices.Contains(strings.Split(name, separator), webFolder)
}

func isWithin(folder, file string) bool {
	return strings.HasPrefix(file+separator, strings.TrimSuffix(folder, separator)+separator)
}
