package project

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
)

// npmPackage is a package.json, or an entry of a lock file.
type npmPackage struct {
	Version                    string
	Dev, Optional, DevOptional bool
	Dependencies               map[string]string
}

type npmLock struct {
	Packages map[string]npmPackage // by path; "" is the project
}

// installPackages runs npm if the pages depend on packages that are missing or out of date.
func (p *Project) installPackages(ctx context.Context) error {
	verb, err := npmVerb(p.dir)
	if verb == "" || err != nil {
		return err
	}
	if _, err := exec.LookPath("npm"); err != nil {
		return fmt.Errorf("%s has dependencies, but npm is not on PATH: install Node.js from https://nodejs.org", filepath.Join(p.dir, "package.json"))
	}
	return p.step("Running npm "+verb, func() error {
		_, err := run(ctx, p.dir, nil, "npm", verb, "--no-audit", "--no-fund")
		return err
	})
}

// npmVerb returns the npm command that dir needs, or "" for none.
func npmVerb(dir string) (string, error) {
	var wanted npmPackage
	if _, err := readJSON(filepath.Join(dir, "package.json"), &wanted); err != nil || len(wanted.Dependencies) == 0 {
		return "", err
	}
	var lock npmLock
	hasLock, err := readJSON(filepath.Join(dir, "package-lock.json"), &lock)
	switch {
	case err != nil:
		return "", err
	case !hasLock && !allPresent(dir, wanted):
		return "install", nil
	case hasLock && (!allPresent(dir, wanted) || !installedAsLocked(dir, wanted, lock)):
		return "ci", nil
	default:
		return "", nil
	}
}

func allPresent(dir string, wanted npmPackage) bool {
	for name := range wanted.Dependencies {
		if !isFile(filepath.Join(dir, "node_modules", name, "package.json")) {
			return false
		}
	}
	return true
}

// installedAsLocked compares the lock file with the record that npm writes as an install ends.
func installedAsLocked(dir string, wanted npmPackage, lock npmLock) bool {
	var installed npmLock
	if found, err := readJSON(filepath.Join(dir, "node_modules", ".package-lock.json"), &installed); !found || err != nil {
		return false
	}
	for path, locked := range lock.Packages {
		if path == "" || locked.Dev || locked.Optional || locked.DevOptional {
			continue
		}
		if installed.Packages[path].Version != locked.Version {
			return false
		}
	}
	return maps.Equal(wanted.Dependencies, lock.Packages[""].Dependencies)
}

func readJSON(name string, into any) (found bool, err error) {
	data, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return true, fmt.Errorf("%s: %w", name, err)
	}
	return true, nil
}
