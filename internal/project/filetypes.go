package project

import (
	"cmp"
	"maps"
	"mime"
	"path"
	"slices"
	"strings"
)

// assetTypes are the files that a script or a stylesheet imports as a URL. The types are spelled out
// because the mime package's answers depend on the machine.
var assetTypes = map[string]string{
	".avif":  "image/avif",
	".gif":   "image/gif",
	".ico":   "image/x-icon",
	".jpeg":  "image/jpeg",
	".jpg":   "image/jpeg",
	".ktx2":  "image/ktx2",
	".png":   "image/png",
	".svg":   "image/svg+xml",
	".webp":  "image/webp",
	".flac":  "audio/flac",
	".m4a":   "audio/mp4",
	".mp3":   "audio/mpeg",
	".ogg":   "audio/ogg",
	".opus":  "audio/ogg",
	".wav":   "audio/wav",
	".mp4":   "video/mp4",
	".webm":  "video/webm",
	".otf":   "font/otf",
	".ttf":   "font/ttf",
	".woff":  "font/woff",
	".woff2": "font/woff2",
	".glb":   "model/gltf-binary",
	".gltf":  "model/gltf+json",
	".bin":   "application/octet-stream",
	".wasm":  "application/wasm",
}

var textTypes = map[string]string{
	".css":         "text/css; charset=utf-8",
	".html":        "text/html; charset=utf-8",
	".js":          "text/javascript; charset=utf-8",
	".mjs":         "text/javascript; charset=utf-8",
	".txt":         "text/plain; charset=utf-8",
	".json":        "application/json",
	".map":         "application/json",
	".webmanifest": "application/manifest+json",
}

var (
	compressedExtensions = strings.Fields(".avif .gif .jpeg .jpg .png .webp .flac .m4a .mp3 .ogg .opus .mp4 .webm .woff .woff2 .gz .zip")
	sourceExtensions     = strings.Fields(".go .ts .tsx .mts .cts .jsx")
	toolFiles            = strings.Fields("node_modules package.json package-lock.json tsconfig.json go.mod go.sum")
)

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

func assetExtensions() []string { return slices.Sorted(maps.Keys(assetTypes)) }

func contentType(urlPath string) string {
	if strings.HasSuffix(urlPath, "/") {
		urlPath += pageFile
	}
	e := extension(urlPath)
	return cmp.Or(textTypes[e], assetTypes[e], mime.TypeByExtension(e), "application/octet-stream")
}

func isCompressed(name string) bool { return slices.Contains(compressedExtensions, extension(name)) }

// isPrivate reports whether a file or folder of this name must never be served. Editors keep backups
// of sources in names that end with a tilde.
func isPrivate(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") ||
		slices.Contains(sourceExtensions, extension(name)) || slices.Contains(toolFiles, name)
}
