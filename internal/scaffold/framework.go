package scaffold

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/tickwire/tickwire/internal/project"
)

// A framework is the copy of Tickwire that a new project uses.
type framework struct {
	path    string // of the module: a fork has its own
	version string // empty for a clone
	sum     string // of that version, if it is known
	dir     string // where its source is, if it is on this machine
}

var (
	moduleLine = regexp.MustCompile(`(?m)^module\s+"?` + regexp.QuoteMeta(project.Framework) + `"?\s*$`)
	goLine     = regexp.MustCompile(`(?m)^go\s+(\S+)`)
)

func holdsFramework(dir string) bool {
	text, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	return moduleLine.Match(text)
}

func cloneAt(dir string) (framework, error) {
	if !holdsFramework(dir) {
		return framework{}, fmt.Errorf("%s is not a clone of Tickwire: name the folder that has its go.mod", dir)
	}
	dir, err := filepath.Abs(dir)
	return framework{path: project.Framework, dir: dir}, err
}

// ownFramework finds the Tickwire that this program was built from.
func ownFramework(ctx context.Context) (framework, error) {
	_, thisFile, _, _ := runtime.Caller(0)
	source := filepath.Join(thisFile, "../../..")

	module := &debug.Module{}
	if info, ok := debug.ReadBuildInfo(); ok {
		module = &info.Main
	}
	if module.Replace != nil {
		module = module.Replace
	}
	// Only a downloaded module has a checksum. A clone has a version too, which nobody can fetch.
	if module.Sum == "" {
		if !filepath.IsAbs(source) || !holdsFramework(source) {
			return framework{}, errors.New("the clone of Tickwire that this command was built from cannot be found: name one with --clone DIR")
		}
		return cloneAt(source)
	}

	f := framework{path: module.Path, version: module.Version, sum: module.Sum}
	cache, err := project.Go(ctx, "", "env", "GOMODCACHE")
	for _, dir := range []string{source, filepath.Join(cache, f.path+"@"+f.version)} {
		if strings.HasSuffix(dir, "@"+f.version) && holdsFramework(dir) {
			f.dir = dir
		}
	}
	return f, err
}

// moduleFiles returns a go.mod and a go.sum. The checksums are those that this program was built
// with, so Go need not ask a checksum database, which knows nothing of a private repository.
func (f framework) moduleFiles(module string) (goMod, goSum []byte) {
	ownMod, _ := os.ReadFile(filepath.Join(f.dir, "go.mod"))
	goVersion := "1.26.0"
	if f.dir != "" {
		if line := goLine.FindSubmatch(ownMod); line != nil {
			goVersion = string(line[1])
		}
		goSum, _ = os.ReadFile(filepath.Join(f.dir, "go.sum")) // Go fetches what is missing
	}

	goMod = fmt.Appendf(nil, "module %s\n\ngo %s\n\ntool %s/cmd/tickwire\n\nrequire %[3]s ", module, goVersion, project.Framework)
	switch {
	case f.version == "":
		return fmt.Appendf(goMod, "v0.0.0\n\nreplace %s => %q\n", project.Framework, filepath.ToSlash(f.dir)), goSum
	case f.path != project.Framework:
		goMod = fmt.Appendf(goMod, "v0.0.0\n\nreplace %s => %s %s\n", project.Framework, f.path, f.version)
	default:
		goMod = fmt.Appendf(goMod, "%s\n", f.version)
	}
	goSum = fmt.Appendf(goSum, "%s %s %s\n", f.path, f.version, f.sum)
	if f.dir != "" {
		sum := sha256.Sum256(fmt.Appendf(nil, "%x  go.mod\n", sha256.Sum256(ownMod)))
		goSum = fmt.Appendf(goSum, "%s %s/go.mod h1:%s\n", f.path, f.version, base64.StdEncoding.EncodeToString(sum[:]))
	}
	return goMod, goSum
}
