package recorder

import (
	"context"
	"strings"
	"time"

	"github.com/tickwire/tickwire/internal/world"
	"github.com/tickwire/tickwire/store"
)

var outcomes = [...]string{world.Defeat: "defeat", world.Draw: "draw", world.Victory: "victory"}

// RankingOf returns the store's word for a game's ranking, which is empty if it has none.
func RankingOf(game *world.Game) store.Ranking {
	return [...]store.Ranking{world.BestScore: store.Best, world.TotalScore: store.Total}[game.Ranking]
}

// ResultOf returns what the store keeps of a result, which is nothing if nobody in it has an account.
func ResultOf(game *world.Game, result world.Result) (kept store.Result, ok bool) {
	kept = store.Result{ID: result.ID, Game: game.Name, Ranking: RankingOf(game), At: time.Now(), Players: len(result.Entries)}
	place := 0
	for i, e := range result.Entries {
		if i == 0 || !sharePlace(result.Entries[i-1], e) {
			place = i + 1
		}
		if e.Account == "" || e.Bot {
			continue
		}
		entry := store.Entry{Account: strings.TrimSuffix(e.Account, unloadedMark), Score: int64(e.Score), Place: place}
		if !e.Solo {
			entry.Outcome = outcomes[e.Outcome]
		}
		kept.Entries = append(kept.Entries, entry)
	}
	return kept, len(kept.Entries) > 0
}

// Record queues results, without waiting. They are in the database once Stored has reached mark.
func (r *Recorder) Record(results ...store.Result) (mark int64) {
	defer r.signal()
	r.mu.Lock()
	defer r.mu.Unlock()
	taken := min(len(results), maxWaiting-len(r.results))
	r.results, r.dropped = append(r.results, results[:taken]...), r.dropped+len(results)-taken
	return r.stored + int64(len(r.results))
}

// Stored counts the results that the database has taken.
func (r *Recorder) Stored() int64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.stored
}

func sharePlace(a, b world.Entry) bool { return a.Team == b.Team && a.Score == b.Score }

func (r *Recorder) writeResults(ctx context.Context) (more bool, err error) {
	r.mu.Lock()
	waiting := r.results // rooms only append, so these stay as they are
	r.mu.Unlock()
	count := 0
	for entries := 0; count < len(waiting) && entries < batchSize; count++ {
		entries += max(len(waiting[count].Entries), 1)
	}
	if count == 0 {
		return false, nil
	}
	if err := r.store.Record(ctx, waiting[:count:count]); err != nil {
		return true, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.results, r.stored = r.results[count:], r.stored+int64(count)
	return count < len(waiting), nil
}
