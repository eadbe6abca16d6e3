package devloop

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// One save is several events, and a formatter or a checkout is many saves.
	quiet       = 30 * time.Millisecond
	longestWait = time.Second
	separator   = string(filepath.Separator)
)

// A watcher reports what changes in a folder and under it. It watches folders and never files, since
// many editors save by renaming a new file over the old.
type watcher struct {
	// changes gives all paths since it was last read. That of a folder ends in a separator.
	changes chan []string

	root, data string
	notify     *fsnotify.Watcher // nil if the system has none to give
	folders    map[string]bool   // under the root
	complain   func(error)
	done       chan struct{}
}

// newWatcher leaves out the data folder. What it cannot watch, it says once, and goes on without.
func newWatcher(root, data string, stderr io.Writer) *watcher {
	var once sync.Once
	w := &watcher{changes: make(chan []string), root: root, data: data, folders: map[string]bool{}, done: make(chan struct{})}
	w.complain = func(err error) {
		once.Do(func() { fmt.Fprintln(stderr, "Some saves will go unnoticed, since files cannot be watched:", err) })
	}
	var err error
	if w.notify, err = fsnotify.NewWatcher(); err != nil {
		w.complain(err)
		return w
	}
	w.addTree(root)
	go w.run()
	return w
}

// follow adds folders elsewhere, without what is under them.
func (w *watcher) follow(folders []string) {
	for i := 0; i < len(folders) && w.notify != nil; i++ {
		w.add(folders[i])
	}
}

func (w *watcher) close() {
	if w.notify != nil {
		w.notify.Close()
		<-w.done
	}
}

func (w *watcher) add(folder string) {
	err := w.notify.Add(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) && !errors.Is(err, fsnotify.ErrClosed) {
		w.complain(fmt.Errorf("%s: %w", folder, err))
	}
}

func (w *watcher) addTree(top string) {
	_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || !entry.IsDir(): // a build reports what it cannot read
		case path != w.root && (isIgnored(path) || w.isData(path)):
			return fs.SkipDir
		default:
			w.add(path)
			w.folders[path] = true
		}
		return nil
	})
}

func (w *watcher) isData(folder string) bool {
	data, err1 := os.Stat(w.data)
	other, err2 := os.Stat(folder)
	return err1 == nil && err2 == nil && os.SameFile(data, other)
}

// isIgnored knows what tools generate, and editors' backups.
func isIgnored(path string) bool {
	name := filepath.Base(path)
	return name[0] == '.' || name[0] == '#' || strings.HasSuffix(name, "~") || name == "node_modules"
}

func (w *watcher) run() {
	defer close(w.done)
	pending, settled := map[string]bool{}, time.NewTimer(longestWait)
	defer settled.Stop()
	var since time.Time
	var out chan []string // nil until the pending paths have settled
	var paths []string
	for {
		var path string
		select {
		case event, open := <-w.notify.Events:
			if !open {
				return
			}
			path = w.handle(event)
		case err := <-w.notify.Errors:
			if err == nil { // it is closed
				return
			}
			// Events were lost, so anything may have changed.
			w.addTree(w.root)
			path = w.root + separator
		case <-settled.C:
			if len(pending) > 0 {
				out, paths = w.changes, slices.Sorted(maps.Keys(pending))
			}
		case out <- paths:
			out, pending = nil, map[string]bool{}
		}
		if path != "" {
			if len(pending) == 0 {
				since = time.Now()
			}
			pending[path], out = true, nil
			settled.Reset(min(quiet, longestWait-time.Since(since)))
		}
	}
}

// handle keeps up with folders that come and go, and returns the path to report, if any.
func (w *watcher) handle(event fsnotify.Event) string {
	path := event.Name
	if event.Op == fsnotify.Chmod || path == "" || isIgnored(path) {
		return ""
	}
	if event.Has(fsnotify.Remove|fsnotify.Rename) && w.folders[path] {
		for folder := range w.folders {
			if strings.HasPrefix(folder+separator, path+separator) {
				_ = w.notify.Remove(folder) // or it would report under its old name
				delete(w.folders, folder)
			}
		}
		w.addTree(path) // another may have taken its place
		return path + separator
	}
	if info, err := os.Lstat(path); err != nil || !info.IsDir() {
		return path
	}
	if !event.Has(fsnotify.Create) || w.isData(path) || !w.folders[filepath.Dir(path)] {
		return ""
	}
	w.addTree(path)
	return path + separator
}
