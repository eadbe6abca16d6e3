package webfiles

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Handler serves a packed folder. It answers only the paths in the manifest.
type Handler struct {
	blobs    fs.FS
	manifest Manifest
}

// NewHandler reads the manifest in packed, whose files must be seekable, as embedded ones are.
func NewHandler(packed fs.FS) (*Handler, error) {
	h := &Handler{blobs: packed}
	data, err := fs.ReadFile(packed, ManifestName)
	if err == nil {
		err = json.Unmarshal(data, &h.manifest)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the list of web files: %w", err)
	}
	return h, nil
}

// Pages returns the paths of the pages, in order.
func (h *Handler) Pages() []string {
	var pages []string
	for path := range h.manifest {
		if strings.HasSuffix(path, "/") {
			pages = append(pages, path)
		}
	}
	slices.Sort(pages)
	return pages
}

// HTML returns the text of each HTML file, by its path.
func (h *Handler) HTML() (texts map[string][]byte, err error) {
	texts = map[string][]byte{}
	for path, file := range h.manifest {
		if strings.HasPrefix(file.ContentType, "text/html") {
			if texts[path], err = fs.ReadFile(h.blobs, file.Blob); err != nil {
				return nil, err
			}
		}
	}
	return texts, nil
}

// Has reports whether there is a file at a path.
func (h *Handler) Has(path string) bool {
	_, found := h.manifest[path]
	return found
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	file, found := h.manifest[r.URL.Path]
	page, isPage := h.pageMeantBy(r.URL.Path)
	switch {
	case !found && !isPage:
		http.NotFound(w, r)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "method not allowed", http.StatusMethodNotAllowed)
	case found:
		h.serveFile(w, r, file)
	default:
		// Not permanent: the next project on this port may use the path for something else.
		target := url.URL{Path: page, RawQuery: r.URL.RawQuery}
		http.Redirect(w, r, target.String(), http.StatusFound)
	}
}

// pageMeantBy recognises /tanks and /tanks/index.html as the page /tanks/.
func (h *Handler) pageMeantBy(path string) (page string, ok bool) {
	page = strings.TrimSuffix(path, "/index.html") + "/"
	_, ok = h.manifest[page]
	return page, ok
}

func (h *Handler) serveFile(w http.ResponseWriter, r *http.Request, file File) {
	encoding := chooseEncoding(strings.Join(r.Header.Values("Accept-Encoding"), ","), file.Encodings)
	name := file.BlobIn(encoding)
	blob, size, err := h.open(name)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	defer blob.Close()

	header := w.Header()
	header.Set("Content-Type", file.ContentType)
	header.Set("ETag", strconv.Quote(name))
	header.Add("Vary", "Accept-Encoding")
	if file.Immutable {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	} else {
		header.Set("Cache-Control", "no-cache")
	}
	if encoding != "" {
		header.Set("Content-Encoding", encoding)
		// ServeContent omits the length of encoded content. A failed If-Match has no body to measure.
		if r.Header.Get("If-Match") == "" {
			header.Set("Content-Length", strconv.FormatInt(size, 10))
		}
	}
	http.ServeContent(w, r, "", time.Time{}, blob)
}

func (h *Handler) open(name string) (blob io.ReadSeekCloser, size int64, err error) {
	info, err := fs.Stat(h.blobs, name)
	if err != nil {
		return nil, 0, err
	}
	file, err := h.blobs.Open(name)
	if err != nil {
		return nil, 0, err
	}
	blob, ok := file.(io.ReadSeekCloser)
	if !ok {
		file.Close()
		return nil, 0, fmt.Errorf("%s is not seekable", name)
	}
	return blob, info.Size(), nil
}
