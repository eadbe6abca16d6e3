package server

import (
	"cmp"
	"crypto/rand"
	"sync"
	"time"

	"github.com/tickwire/tickwire/internal/replay"
	"github.com/tickwire/tickwire/store"
)

const defaultReplayQuota = 1e9

// recordReplays gives a recorder to each room whose game asks for replays.
func (s *Server) recordReplays() {
	wanted := false
	for _, g := range s.games {
		wanted = wanted || g.Replays != nil
	}
	if !wanted || s.config.Store == nil || s.config.ReplayQuota < 0 {
		return
	}
	writer := newFootageWriter(s.config.Store, cmp.Or(s.config.ReplayQuota, defaultReplayQuota), s.log)
	s.onClose = append(s.onClose, writer.close)
	s.onOpen = append(s.onOpen, func(r *Room) {
		if r.game.Replays != nil {
			r.record(writer)
		}
	})
}

func (r *Room) record(writer *footageWriter) {
	recorder := replay.NewRecorder(r.core.World(), rand.Text, func(f replay.Footage) {
		kept := store.Footage{Take: store.Take(f.Take), First: f.First, Last: f.Last, Segment: f.Segment, Finished: f.Finished, At: time.Now()}
		for _, p := range f.Replays {
			kept.Replays = append(kept.Replays, store.Replay{ID: p.ID, First: p.First, Last: p.Last, Seat: p.Seat, Sealed: p.Sealed, Private: r.private})
		}
		writer.add(kept)
	})
	var mu sync.Mutex // the watchdog may end the room, and its rules return after all
	ended := false
	r.core.Watch(func() {
		mu.Lock()
		defer mu.Unlock()
		if !ended {
			recorder.Tick(r.core.Saving())
		}
	})
	r.onEnd = append(r.onEnd, func() {
		mu.Lock()
		defer mu.Unlock()
		if ended = true; r.left.Load() {
			recorder.Flush()
		} else {
			recorder.Finish()
		}
	})
}
