package recorder

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"
	"unsafe"

	"github.com/tickwire/tickwire/internal/world"
	"github.com/tickwire/tickwire/store"
)

const (
	maxDocument = 16 << 10 // bytes of JSON
	// unloadedMark ends the account of a seat whose document could not be loaded, and whose blank one
	// must never replace it. The mark is in the world, so it holds in a restored room too.
	unloadedMark = "?"
)

type documentKey struct {
	game    *world.Game
	account string
}

// A document's value never changes once it is queued.
type document struct {
	value  unsafe.Pointer
	at     time.Time
	unless string
}

func (d *document) encode(key documentKey) (store.Progress, error) {
	text, err := json.Marshal(key.typed(d.value))
	if len(text) > maxDocument {
		err = fmt.Errorf("it takes %d bytes as JSON, and the limit is %d", len(text), maxDocument)
	}
	return store.Progress{Account: key.account, Game: key.game.Name, JSON: text, At: d.at, Unless: d.unless}, err
}

func (key documentKey) typed(value unsafe.Pointer) any {
	return reflect.NewAt(key.game.Progress.Type.Go, value).Interface()
}

// Identify returns what a room needs to seat an account. It may wait for the database.
func (r *Recorder) Identify(ctx context.Context, game *world.Game, account string) world.Identity {
	if game.Progress == nil {
		return world.Identity{Account: account}
	}
	value, err := r.load(ctx, documentKey{game, account})
	if err != nil {
		r.log.Error("a progress document could not be loaded; this visit will not change it", "game", game.Name, "account", account, "error", err)
		return world.Identity{Account: account + unloadedMark}
	}
	return world.Identity{Account: account, Progress: value}
}

func (r *Recorder) load(ctx context.Context, key documentKey) (unsafe.Pointer, error) {
	r.mu.Lock()
	newest := r.documents[key]
	r.mu.Unlock()
	if newest != nil {
		return newest.value, nil
	}
	encoded, err := r.store.LoadProgress(ctx, key.account, key.game.Name)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	value := key.game.Progress.Type.New()
	return value, json.Unmarshal(encoded, key.typed(value))
}

// SaveProgress queues a document in place of any that is waiting, without waiting itself.
func (r *Recorder) SaveProgress(game *world.Game, progress world.Progress, unless string) {
	if strings.HasSuffix(progress.Account, unloadedMark) {
		return
	}
	defer r.signal()
	r.mu.Lock()
	defer r.mu.Unlock()
	if key := (documentKey{game, progress.Account}); len(r.documents) < maxWaiting || r.documents[key] != nil {
		r.documents[key] = &document{progress.Value, time.Now(), unless}
	} else {
		r.dropped++
	}
}

func (r *Recorder) writeDocuments(ctx context.Context) (more bool, err error) {
	batch := map[documentKey]*document{}
	r.mu.Lock()
	for key, waiting := range r.documents {
		if more = len(batch) == batchSize; more {
			break
		}
		batch[key] = waiting
	}
	r.mu.Unlock()

	var encoded []store.Progress
	for key, waiting := range batch {
		if progress, err := waiting.encode(key); err == nil {
			encoded = append(encoded, progress)
		} else {
			r.complaint.Do(func() {
				r.log.Error("a progress document was not saved; the one before it stays", "game", key.game.Name, "account", key.account, "error", err)
			})
		}
	}
	if len(encoded) > 0 {
		if err := r.store.SaveProgress(ctx, encoded); err != nil {
			return true, err
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for key, written := range batch {
		if r.documents[key] == written {
			delete(r.documents, key)
		}
	}
	return more, nil
}
