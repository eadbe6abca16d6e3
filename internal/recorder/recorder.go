// Package recorder stands between rooms, which must never wait, and a database, which may be away.
//
// Rooms add to a queue under a lock that nobody holds across I/O. One goroutine writes the queue in
// batches, and keeps each item until its write has succeeded. The store passes over a result that it
// has seen, so to repeat a write whose outcome is unknown is safe.
package recorder

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/tickwire/tickwire/store"
)

const (
	maxWaiting    = 100_000 // results, and as many progress documents
	batchSize     = 128     // entries, or documents
	writePatience = 20 * time.Second
	// pause lets a batch gather, and bounds the writes of rules that save at every tick.
	pause        = 100 * time.Millisecond
	longestPause = 5 * time.Second
	// closePatience is how long Close goes on trying after the last write that worked.
	closePatience = 5 * time.Second
	firstPrune    = time.Minute
	pruneEvery    = 24 * time.Hour
)

// A Recorder is safe for concurrent use.
type Recorder struct {
	store     store.Store
	log       *slog.Logger
	complaint rate.Sometimes // about documents, which rules may save at every tick
	wake      chan struct{}
	closing   chan struct{}
	done      chan struct{}

	mu        sync.Mutex
	results   []store.Result
	documents map[documentKey]*document
	dropped   int
	stored    int64
}

// New starts a recorder, which must be closed.
func New(db store.Store, log *slog.Logger) *Recorder {
	r := &Recorder{
		store: db, log: log, complaint: rate.Sometimes{First: 10, Interval: 10 * time.Second}, documents: map[documentKey]*document{},
		wake: make(chan struct{}, 1), closing: make(chan struct{}), done: make(chan struct{}),
	}
	go r.run()
	return r
}

// Close writes what is waiting, for as long as the database takes it, and reports what is left.
func (r *Recorder) Close() error {
	close(r.closing)
	<-r.done
	if results, documents := r.Waiting(); results+documents > 0 {
		return fmt.Errorf("the database stayed away, so %d results and %d progress documents are lost", results, documents)
	}
	return nil
}

// Waiting counts what the database has yet to take.
func (r *Recorder) Waiting() (results, documents int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.results), len(r.documents)
}

func (r *Recorder) signal() {
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

func (r *Recorder) run() {
	defer close(r.done)
	defer r.drain()
	prune := time.NewTimer(firstPrune)
	defer prune.Stop()
	for wait := pause; ; {
		select {
		case <-r.closing:
			return
		case <-prune.C:
			r.prune()
			prune.Reset(pruneEvery)
			continue
		case <-r.wake:
		}
		more, err := r.write()
		if err != nil {
			results, documents := r.Waiting()
			r.log.Warn("the database is away; what is to be stored waits", "results", results, "documents", documents, "error", err)
			wait = min(2*wait, longestPause)
		} else if wait > pause {
			r.log.Info("the database is back")
			wait = pause
		}
		if more || err != nil {
			r.signal()
		}
		if !more || err != nil {
			select {
			case <-r.closing:
			case <-time.After(wait):
			}
		}
	}
}

func (r *Recorder) drain() {
	for giveUpAt := time.Now().Add(closePatience); time.Now().Before(giveUpAt); {
		switch more, err := r.write(); {
		case err != nil:
			time.Sleep(pause)
		case more:
			giveUpAt = time.Now().Add(closePatience)
		default:
			return
		}
	}
}

// write stores a batch of each sort, and reports whether more was waiting than fitted.
func (r *Recorder) write() (more bool, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), writePatience)
	defer cancel()
	r.mu.Lock()
	dropped := r.dropped
	r.dropped = 0
	r.mu.Unlock()
	if dropped > 0 {
		r.log.Error("too much is waiting for the database, so results or progress documents were dropped", "dropped", dropped, "limit", maxWaiting)
	}
	moreResults, resultsErr := r.writeResults(ctx)
	moreDocuments, documentsErr := r.writeDocuments(ctx)
	return moreResults || moreDocuments, errors.Join(resultsErr, documentsErr)
}

func (r *Recorder) prune() {
	ctx, cancel := context.WithTimeout(context.Background(), writePatience)
	defer cancel()
	if err := r.store.Prune(ctx, time.Now()); err != nil {
		r.log.Warn("lapsed sessions could not be removed", "error", err)
	}
}
