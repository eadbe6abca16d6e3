// Package webfiles serves a project's pages and assets, compressed ahead of time.
//
// The toolchain packs them into one flat folder: a manifest that maps URL paths to blobs, and each
// blob under the hash of its content, beside its compressed copies. The server embeds that folder, so
// answering a request never compresses anything or touches a disk.
package webfiles

// Folder is the name under which a server embeds its packed folder.
const Folder = "files"

// ManifestName is the name of the [Manifest], as JSON, in a packed folder.
const ManifestName = "manifest.json"

// Manifest maps each URL path to what is served there. A page's path ends in a slash.
type Manifest map[string]File

// File describes one response.
type File struct {
	// Blob names the content in the packed folder. The copy in encoding E is named Blob.E.
	Blob        string
	ContentType string
	// Encodings lists the compressed copies, best first.
	Encodings []string
	// Immutable is set when the path holds a hash of the content.
	Immutable bool
}

// The content codings that a file may be packed in.
const (
	Brotli = "br"
	Gzip   = "gzip"
)

// BlobIn names the file's content in an encoding, or as it is if encoding is empty.
func (f File) BlobIn(encoding string) string {
	if encoding == "" {
		return f.Blob
	}
	return f.Blob + "." + encoding
}
