package project

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"os"
	"path/filepath"
)

// writeFile leaves an unchanged file alone, so that editors and watchers see no edit.
func writeFile(name string, data []byte) error {
	if old, err := os.ReadFile(name); err == nil && bytes.Equal(old, data) {
		return nil
	}
	return replaceFile(name, data, 0o666)
}

// replaceFile writes beside name and renames, so that an interrupted build leaves no half of a file
// and a running program can be replaced.
func replaceFile(name string, data []byte, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	temporary := filepath.Join(filepath.Dir(name), ".tmp-"+rand.Text())
	defer os.Remove(temporary)
	if err := os.WriteFile(temporary, data, mode); err != nil {
		return err
	}
	return os.Rename(temporary, name)
}

func copyProgram(from, to string) error {
	program, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return replaceFile(to, program, 0o777)
}

// writeFolder makes dir hold exactly files, which are keyed by slash-separated paths.
func writeFolder(dir string, files map[string][]byte) error {
	keep := map[string]bool{}
	for name, data := range files {
		keep[name] = true
		if err := writeFile(filepath.Join(dir, name), data); err != nil {
			return err
		}
	}
	return prune(dir, keep)
}

// prune removes every file under dir whose slash-separated path is not kept.
func prune(dir string, keep map[string]bool) error {
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || keep[name] {
			return err
		}
		return os.Remove(filepath.Join(dir, name))
	})
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

func contentHash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:12])
}

func sameFile(a, b string) bool {
	first, err1 := os.Stat(a)
	second, err2 := os.Stat(b)
	return err1 == nil && err2 == nil && os.SameFile(first, second)
}
