package server

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickwire/tickwire/internal/mesh"
	"github.com/tickwire/tickwire/store"
)

const (
	checkpointEvery = 3 // beats
	// A room's writes are at least this share of a beat apart, however busy its door is.
	writesPerBeat = 4
	// lastWritePatience is how long a closing server goes on trying to reach the cluster.
	lastWritePatience = 5 * time.Second
)

// A keeper tells the cluster of one room: its listing, its checkpoints and its results. A result
// reaches the database only after a checkpoint that holds it has been accepted, which proves that
// the room was still this server's. The methods that rooms call do nothing on a nil keeper.
type keeper struct {
	room             *Room
	changed          chan struct{}
	urgent, disputed atomic.Bool

	mu      sync.Mutex // held only to copy
	waiting []store.Result

	writing   sync.Mutex // held across I/O, and guards the rest
	claim     *mesh.Claim
	unstored  []store.Result // accepted, and perhaps not yet in the database
	mark      int64          // the recorder's count after the last of those
	listed    mesh.Listing
	listedAt  time.Time
	writtenAt time.Time
	activity  int64
}

func (k *keeper) touch() {
	if k == nil {
		return
	}
	select {
	case k.changed <- struct{}{}:
	default:
	}
}

// hurry asks for a checkpoint now, because of something that the last one must not be taken for.
func (k *keeper) hurry() {
	if k != nil {
		k.urgent.Store(true)
		k.touch()
	}
}

func (k *keeper) dispute() {
	k.disputed.Store(true)
	k.hurry()
}

// doubt returns the room's fence while another server could have taken it unheard.
func (k *keeper) doubt() string {
	if k == nil || k.room.server.mesh.InTouch() {
		return ""
	}
	return k.claim.Fence()
}

func (k *keeper) hold(result store.Result) {
	result.Unless = k.claim.Fence()
	k.mu.Lock()
	k.waiting = append(k.waiting, result)
	k.mu.Unlock()
	k.hurry()
}

func (k *keeper) held() []store.Result {
	k.mu.Lock()
	defer k.mu.Unlock()
	return slices.Clone(k.waiting)
}

func (k *keeper) run() {
	r := k.room
	beat := r.server.watchInterval
	ticker := time.NewTicker(checkpointEvery * beat)
	defer ticker.Stop()
	for due := true; ; {
		k.keep(due)
		select {
		case <-r.done:
		case <-time.After(beat / writesPerBeat):
		}
		select {
		case <-r.done:
			k.finish()
			return
		case <-k.changed:
			due = false
		case <-ticker.C:
			due = true
		}
	}
}

func (k *keeper) keep(due bool) {
	k.writing.Lock()
	defer k.writing.Unlock()
	r := k.room
	disputed := k.disputed.Swap(false)
	if disputed {
		k.listedAt = time.Time{}
	} else {
		k.list(r.listing())
	}
	activity := r.activity.Load()
	if k.urgent.Swap(false) || due && (activity != k.activity || time.Since(k.writtenAt) > mesh.Refresh) {
		if k.writeCheckpoint() == nil {
			k.activity = activity
		} else {
			k.hurry()
		}
	}
	if disputed { // only now is it known whose room this is
		k.list(r.listing())
	}
}

// writeNow stores a checkpoint, or says why it could not.
func (k *keeper) writeNow() error {
	k.writing.Lock()
	defer k.writing.Unlock()
	return k.writeCheckpoint()
}

func (k *keeper) writeCheckpoint() error {
	taken, open := k.room.checkpoint(false)
	if !open {
		return errRoomClosed
	}
	return k.write(taken, k.room.server.mesh.ID)
}

func (k *keeper) list(listing mesh.Listing) {
	listing.Epoch = k.claim.Epoch
	if k.room.left.Load() || reflect.DeepEqual(listing, k.listed) && time.Since(k.listedAt) < mesh.Refresh {
		return
	}
	if k.room.server.mesh.List(context.Background(), listing) == nil {
		k.listed, k.listedAt = listing, time.Now()
	}
}

// write stores a checkpoint, or with no handover the room's end. If the room turns out to be
// another's, it leaves.
func (k *keeper) write(taken checkpoint, owner string) error {
	s := k.room.server
	if s.recorder == nil || s.recorder.Stored() >= k.mark {
		k.unstored = nil
	}
	record := mesh.Record{Owner: owner, Ended: taken.handover == nil, Handover: taken.handover, Results: slices.Concat(k.unstored, taken.results)}
	err := k.claim.Write(context.Background(), record)
	if err == nil {
		k.writtenAt = time.Now()
		k.release(taken.results)
	} else if errors.Is(err, mesh.ErrLost) && !k.room.moving.Load() {
		k.room.game.tally.lost.Add(1)
		s.log.Warn("another server has taken over the room; what happened here since its last checkpoint is void",
			"game", k.room.game.Name, "room", k.room.code, "results", len(k.held()))
		k.room.leave(moveTo("", k.room.game.build()))
	}
	return err
}

// release passes the first of the waiting results on to the database.
func (k *keeper) release(results []store.Result) {
	k.mu.Lock()
	k.waiting = k.waiting[len(results):]
	k.mu.Unlock()
	if recorder := k.room.server.recorder; recorder != nil && len(results) > 0 {
		k.unstored, k.mark = append(k.unstored, results...), recorder.Record(results...)
	}
}

// finish leaves a record that the room has ended. The listing stays until the results are stored, so
// that another server rescues them if this one dies first.
func (k *keeper) finish() {
	k.writing.Lock()
	defer k.writing.Unlock()
	r, s := k.room, k.room.server
	if r.left.Load() {
		return
	}
	var giveUpAt time.Time
	again := func() bool {
		select {
		case <-s.closing:
			if giveUpAt.IsZero() {
				giveUpAt = time.Now().Add(lastWritePatience)
			}
		default:
		}
		time.Sleep(s.watchInterval / writesPerBeat)
		return giveUpAt.IsZero() || time.Now().Before(giveUpAt)
	}
	for {
		err := k.write(checkpoint{results: k.held()}, s.mesh.ID)
		if errors.Is(err, mesh.ErrLost) {
			return
		} else if err == nil {
			break
		} else if !again() {
			k.release(k.held()) // the fence voids them if another server has the room
			return
		}
	}
	for len(k.unstored) > 0 && s.recorder.Stored() < k.mark {
		if k.list(mesh.Listing{Code: r.code, Game: r.game.Name, Hidden: true, Ended: true}); !again() {
			return
		}
	}
	for s.mesh.Unlist(context.Background(), r.code) != nil && again() {
	}
}
