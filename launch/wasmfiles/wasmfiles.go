// Package wasmfiles serves the WebAssembly that `tickwire wasm` writes, for a program that mounts
// the server itself.
package wasmfiles

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"net/http"

	"github.com/tickwire/tickwire/internal/webfiles"
)

// Path is where [Files] must be mounted: "/tickwire/wasm/".
const Path = webfiles.WasmPath

// Files is an http.Handler for the games' WebAssembly: compressed ahead of time, cached for a year,
// and readable by a page on any origin, since rules are public.
type Files struct {
	handler *webfiles.Handler
	urls    map[string]string
}

// Open reads the folder that `tickwire wasm --out` wrote, which is dir in an embed.FS or an os.DirFS.
func Open(fsys fs.FS, dir string) (*Files, error) {
	folder, err := fs.Sub(fsys, dir)
	if err != nil {
		return nil, err
	}
	f := &Files{}
	index, err := fs.ReadFile(folder, webfiles.WasmIndex)
	if err == nil {
		err = json.Unmarshal(index, &f.urls)
	}
	if err == nil {
		f.handler, err = webfiles.NewHandler(folder)
	}
	if err != nil {
		return nil, fmt.Errorf("wasmfiles: %q is not a folder that `tickwire wasm` wrote: %w", dir, err)
	}
	return f, nil
}

// URLs returns the value for server.Config.WebAssembly.
func (f *Files) URLs() map[string]string { return maps.Clone(f.urls) }

// ServeHTTP implements http.Handler.
func (f *Files) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Access-Control-Allow-Origin", "*")
	f.handler.ServeHTTP(w, r)
}
