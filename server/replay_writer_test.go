package server

import (
	"context"
	"log/slog"
	"testing"

	"github.com/tickwire/tickwire/store"
)

type stalledStore struct {
	store.Store
	released       chan struct{}
	bytes, replays int
}

func (s *stalledStore) SaveFootage(_ context.Context, footage []store.Footage, _ int64) error {
	<-s.released
	for _, f := range footage {
		s.bytes, s.replays = s.bytes+len(f.Segment), s.replays+len(f.Replays)
	}
	return nil
}

func TestAStalledDatabaseCostsAReplaySegmentsButNotItsEnd(t *testing.T) {
	db := &stalledStore{released: make(chan struct{})}
	w, segment := newFootageWriter(db, defaultReplayQuota, slog.New(slog.DiscardHandler)), make([]byte, 1<<20)
	for range 200 {
		w.add(store.Footage{Segment: segment})
	}
	w.add(store.Footage{Segment: segment, Replays: []store.Replay{{ID: "1"}}, Finished: true})
	close(db.released)
	if w.close(); db.bytes != 63<<20 || db.replays != 1 {
		t.Errorf("%d bytes and %d replays were stored", db.bytes, db.replays)
	}
}
