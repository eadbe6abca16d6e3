package webfiles

import (
	"io/fs"
	"strings"
)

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
