package devlink

import (
	"io/fs"
	"path"
	"testing/fstest"

	"github.com/tickwire/tickwire/internal/webfiles"
)

// A Folder holds files by name, as package webfiles reads them.
type Folder map[string][]byte

// FS returns the files in a folder of a name, which may be ".".
func (f Folder) FS(name string) fs.FS {
	files := fstest.MapFS{}
	for file, data := range f {
		files[path.Join(name, file)] = &fstest.MapFile{Data: data}
	}
	return files
}

// Handler serves the folder.
func (f Folder) Handler() (*webfiles.Handler, error) { return webfiles.NewHandler(f.FS(".")) }
