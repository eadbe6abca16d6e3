package server

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/tickwire/tickwire/store"
)

const (
	// Past maxWaitingFootage bytes, segments are dropped. What ends a replay is small, and has more room.
	maxWaitingFootage = 64 << 20
	// A batch is small, since results and sign-ins wait behind it in SQLite.
	footageBatch               = 512 << 10
	footagePause, footageRetry = 20 * time.Millisecond, time.Second
	// footagePatience is how long a closing server goes on trying after the last write that worked.
	footagePatience = 3 * time.Second
)

// A footageWriter stands between rooms, which must never wait, and the store. It writes in order,
// so a replay is never there before its segments.
type footageWriter struct {
	store         store.Store
	quota         int64
	log           *slog.Logger
	wake          chan struct{}
	closing, done chan struct{}

	mu             sync.Mutex // never held across I/O
	waiting        []store.Footage
	bytes, dropped int
}

func newFootageWriter(db store.Store, quota int64, log *slog.Logger) *footageWriter {
	w := &footageWriter{
		store: db, quota: quota, log: log,
		wake: make(chan struct{}, 1), closing: make(chan struct{}), done: make(chan struct{}),
	}
	go w.run()
	return w
}

// weightOf counts a head once, with its take's first segment.
func weightOf(f store.Footage) int {
	weight := len(f.Segment) + 256*(1+len(f.Replays))
	if f.First == f.Take.First {
		weight += len(f.Take.Head)
	}
	return weight
}

func (w *footageWriter) add(f store.Footage) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.bytes+weightOf(f) > maxWaitingFootage {
		f.Segment, w.dropped = nil, w.dropped+1
		if len(f.Replays) == 0 && !f.Finished || w.bytes+weightOf(f) > maxWaitingFootage*5/4 {
			return
		}
	}
	w.waiting, w.bytes = append(w.waiting, f), w.bytes+weightOf(f)
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

func (w *footageWriter) run() {
	defer close(w.done)
	complaints := rate.Sometimes{Interval: time.Minute}
	for {
		more, err := w.write(storePatience)
		pause := footagePause
		if err != nil {
			complaints.Do(func() { w.log.Warn("the database is away; replays wait", "error", err) })
			pause = footageRetry
		} else if more {
			pause = time.Millisecond
		}
		if !more {
			select {
			case <-w.wake:
			case <-w.closing:
				return
			}
		}
		select {
		case <-time.After(pause):
		case <-w.closing:
			return
		}
	}
}

// write stores a batch, and reports whether anything still waits.
func (w *footageWriter) write(patience time.Duration) (more bool, err error) {
	w.mu.Lock()
	waiting, dropped := w.waiting, w.dropped // rooms only append, so these stay as they are
	w.dropped = 0
	w.mu.Unlock()
	if dropped > 0 {
		w.log.Error("too much is waiting for the database, so replays will have gaps", "segments", dropped)
	}
	count, bytes := 0, 0
	for ; count < len(waiting) && bytes < footageBatch; count++ {
		bytes += weightOf(waiting[count])
	}
	if count == 0 {
		return false, nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	if err := w.store.SaveFootage(ctx, waiting[:count:count], w.quota); err != nil {
		return true, err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	clear(w.waiting[:count])
	w.waiting, w.bytes = w.waiting[count:], w.bytes-bytes
	return len(w.waiting) > 0, nil
}

// close writes what waits, for as long as the database takes it. A gap in a replay is no reason for
// the server to report failure.
func (w *footageWriter) close() {
	close(w.closing)
	<-w.done
	for giveUpAt := time.Now().Add(footagePatience); ; {
		switch more, err := w.write(footagePatience); {
		case err == nil && !more:
			return
		case err == nil:
			giveUpAt = time.Now().Add(footagePatience)
		case time.Now().After(giveUpAt):
			w.log.Error("the database stayed away, so the replays that waited for it are lost", "error", err)
			return
		default:
			time.Sleep(footageRetry / 10)
		}
	}
}
