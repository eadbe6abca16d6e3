package recorder

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tickwire/tickwire/internal/durable"
	"github.com/tickwire/tickwire/store"
)

const spoolPrefix, spoolSuffix, spoolVersion = "unstored-", ".json", 1

// A spool is what still waited for the database when a server stopped.
type spool struct {
	Version   int
	Results   []store.Result
	Documents []store.Progress
}

// Spool writes all that is left after Close to a new file in a folder, for Unspool.
func (r *Recorder) Spool(folder string) error {
	left := spool{Version: spoolVersion, Results: r.results}
	for key, waiting := range r.documents {
		if progress, err := waiting.encode(key); err == nil { // one that is too large was never going to be kept
			left.Documents = append(left.Documents, progress)
		}
	}
	text, _ := json.Marshal(left) // plain data
	return durable.Write(filepath.Join(folder, spoolPrefix+rand.Text()+spoolSuffix), text)
}

// Unspool stores what earlier servers left in a folder, and then removes it.
func Unspool(ctx context.Context, db store.Store, folder string) error {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if name := entry.Name(); err == nil && strings.HasPrefix(name, spoolPrefix) && strings.HasSuffix(name, spoolSuffix) {
			if err = unspool(ctx, db, filepath.Join(folder, name)); err != nil {
				err = fmt.Errorf("storing %s: %w", filepath.Join(folder, name), err)
			}
		}
	}
	return err
}

func unspool(ctx context.Context, db store.Store, path string) error {
	var left spool
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &left)
	}
	if err != nil {
		return err
	} else if left.Version != spoolVersion {
		return errors.New("it is from a newer Tickwire")
	}
	for batch := range slices.Chunk(left.Results, batchSize) {
		if err := db.Record(ctx, batch); err != nil {
			return err
		}
	}
	for batch := range slices.Chunk(left.Documents, batchSize) {
		if err := db.SaveProgress(ctx, batch); err != nil {
			return err
		}
	}
	return os.Remove(path)
}
