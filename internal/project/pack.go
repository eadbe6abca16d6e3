package project

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"io"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/andybalholm/brotli"
	"golang.org/x/sync/errgroup"

	"github.com/tickwire/tickwire/internal/webfiles"
)

// minCompressedSize is about where compression starts to save more than its headers cost.
const minCompressedSize = 256

// pack makes dir hold s as package webfiles reads it. Blobs are named by their content, so what an
// earlier build in the same mode left there is not compressed again.
func pack(ctx context.Context, dir string, s site, mode Mode) (webfiles.Manifest, error) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	manifest, keep := webfiles.Manifest{}, map[string]bool{webfiles.ManifestName: true}

	largestFirst := func(a, b string) int { return cmp.Compare(len(s[b].data), len(s[a].data)) }
	for _, urlPath := range slices.SortedFunc(maps.Keys(s), largestFirst) {
		data := s[urlPath].data
		file := webfiles.File{Blob: contentHash(data), ContentType: contentType(urlPath), Immutable: s[urlPath].hashed}
		if len(data) >= minCompressedSize && !isCompressed(urlPath) {
			file.Encodings = []string{webfiles.Brotli, webfiles.Gzip}
		}
		manifest[urlPath] = file
		for _, encoding := range append([]string{""}, file.Encodings...) {
			name := file.BlobIn(encoding)
			if blob := filepath.Join(dir, name); !keep[name] && !isFile(blob) {
				group.Go(func() error { return writeEncoded(ctx, blob, data, encoding, effort(urlPath, mode)) })
			}
			keep[name] = true
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	text, err := json.Marshal(manifest)
	if err != nil {
		return nil, err
	}
	if err := writeFile(filepath.Join(dir, webfiles.ManifestName), text); err != nil {
		return nil, err
	}
	return manifest, prune(dir, keep)
}

func writeEncoded(ctx context.Context, name string, data []byte, encoding string, level int) error {
	if encoding == "" {
		return writeFile(name, data)
	}
	var encoded bytes.Buffer
	compressor, err := newCompressor(&encoded, encoding, level)
	if err != nil {
		return err
	}
	// In pieces, because Brotli takes seconds over a game and an interrupt should not wait for it.
	for piece := range slices.Chunk(data, 64<<10) {
		if _, err := compressor.Write(piece); err != nil || ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
	}
	if err := compressor.Close(); err != nil {
		return err
	}
	return writeFile(name, encoded.Bytes())
}

// effort returns a Brotli level. The best takes seconds over a game, and so is kept for the files
// that every player downloads.
func effort(urlPath string, mode Mode) int {
	switch {
	case mode == Quick:
		return 1
	case strings.Contains(urlPath, localName+"-"):
		return 6
	default:
		return brotli.BestCompression
	}
}

func newCompressor(w io.Writer, encoding string, level int) (io.WriteCloser, error) {
	if encoding == webfiles.Brotli {
		return brotli.NewWriterLevel(w, level), nil
	}
	return gzip.NewWriterLevel(w, min(level, gzip.BestCompression))
}
