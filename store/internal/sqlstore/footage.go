package sqlstore

import (
	"context"
	"time"

	"github.com/tickwire/tickwire/store"
)

// headTick is where a take's head lies among its segments.
const headTick = -1

// rowCost is at least what a row takes on disk: its indexes, and the rest of a page that it half fills.
func rowCost(data []byte) int64 { return int64(len(data) + min(len(data), 2048) + 512) }

// usage is what all takes cost, and a count that puts their writes in order on any server.
type usage struct{ cost, turns int64 }

// changeFootage runs work as the only transaction that changes footage.
func changeFootage(t tx, work func(*usage) error) error {
	var u usage
	if err := t.row(`UPDATE replay_usage SET cost = cost RETURNING cost, turns`).Scan(&u.cost, &u.turns); err != nil {
		return err
	}
	if err := work(&u); err != nil {
		return err
	}
	_, err := t.exec(`UPDATE replay_usage SET cost = $1, turns = $2`, u.cost, u.turns)
	return err
}

// SaveFootage implements store.Store.
func (db *DB) SaveFootage(ctx context.Context, footage []store.Footage, quota int64) error {
	return db.write(ctx, func(t tx) error {
		return changeFootage(t, func(u *usage) error {
			for _, f := range footage {
				if err := u.save(t, f); err != nil {
					return err
				}
				for removed := true; removed && u.cost > quota; {
					var err error
					if removed, err = u.remove(t, `id = (SELECT id FROM takes ORDER BY turn LIMIT 1)`); err != nil {
						return err
					}
				}
			}
			return nil
		})
	})
}

func (u *usage) save(t tx, f store.Footage) error {
	take := f.Take
	isNew, err := t.exec(`
		INSERT INTO takes (id, recording, follows, generation, first_tick, last_tick, finished, size, cost, turn, written_at)
		VALUES ($1, $2, $3, $4, $5, $5, 0, 0, 0, 0, 0) ON CONFLICT DO NOTHING`,
		take.ID, take.Recording, take.Follows, take.Generation, take.First)
	var size, cost int64
	addSegment := func(first, last int64, data []byte) {
		var added bool
		added, err = t.exec(`INSERT INTO segments (take_id, first_tick, last_tick, data) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
			take.ID, first, last, data)
		if added {
			size, cost = size+int64(len(data)), cost+rowCost(data)
		}
	}
	if isNew {
		cost = rowCost(nil)
		addSegment(headTick, headTick, take.Head)
	}
	if err == nil && f.Segment != nil {
		addSegment(f.First, f.Last, f.Segment)
	}
	for i := 0; err == nil && i < len(f.Replays); i++ {
		cost, err = cost+rowCost(nil), saveReplay(t, take, f.Replays[i])
	}
	if err != nil {
		return err
	}
	u.cost, u.turns = u.cost+cost, u.turns+1
	_, err = t.exec(`UPDATE takes SET last_tick = $2, size = size + $3, cost = cost + $4, turn = $5, written_at = $6 WHERE id = $1`,
		take.ID, f.Last, size, cost, u.turns, f.At.UnixMilli())
	if err != nil || !f.Finished {
		return err
	}
	// A server that has lost the room may not know it yet.
	_, err = t.exec(`
		UPDATE takes SET finished = 1 WHERE recording = $1
		AND NOT EXISTS (SELECT 1 FROM takes later WHERE later.recording = $1 AND later.generation > $2)`, take.Recording, take.Generation)
	if err != nil {
		return err
	}
	return u.removeUnwatched(t, take.Recording)
}

func saveReplay(t tx, take store.Take, r store.Replay) error {
	number := map[bool]int{true: 1}
	_, err := t.exec(`
		INSERT INTO replays (id, take_id, recording, generation, first_tick, last_tick, seat, sealed, private)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
		ON CONFLICT (id) DO UPDATE SET take_id = $2, recording = $3, generation = $4, first_tick = $5, last_tick = $6
		WHERE replays.generation <= $4`,
		r.ID, take.ID, take.Recording, take.Generation, r.First, r.Last, r.Seat, number[r.Sealed], number[r.Private])
	return err
}

// removeUnwatched removes the finished takes of a recording that no replay shows.
func (u *usage) removeUnwatched(t tx, recording string) error {
	_, err := u.remove(t, `recording = $1 AND finished = 1 AND NOT EXISTS (
		SELECT 1 FROM replays r WHERE r.recording = $1 AND r.last_tick >= takes.first_tick AND r.first_tick <= takes.last_tick)`, recording)
	return err
}

// remove removes the takes that meet a condition, with their segments and the replays that end in them.
func (u *usage) remove(t tx, condition string, args ...any) (removed bool, err error) {
	costs, err := collect(t, func(cost *int64) []any { return []any{cost} }, `DELETE FROM takes WHERE `+condition+` RETURNING cost`, args...)
	for _, cost := range costs {
		u.cost -= cost
	}
	return len(costs) > 0, err
}

// removeOwnReplays removes the replays that are in no history but this account's.
func removeOwnReplays(t tx, account string) error {
	return tidyAfter(t, `
		DELETE FROM replays WHERE id IN (SELECT result_id FROM entries WHERE account_id = $1)
		AND NOT EXISTS (SELECT 1 FROM entries WHERE result_id = replays.id AND account_id <> $1) RETURNING recording`, account)
}

// pruneFootage finishes the recordings whose servers died, and removes the replays that nobody can
// open: their players were deleted meanwhile, or their results never came.
func pruneFootage(t tx, now time.Time) error {
	stale := now.Add(-store.RecordingLife).UnixMilli()
	err := tidyAfter(t, `
		UPDATE takes SET finished = 1 WHERE finished = 0
		AND NOT EXISTS (SELECT 1 FROM takes other WHERE other.recording = takes.recording AND other.written_at > $1) RETURNING recording`, stale)
	if err != nil {
		return err
	}
	return tidyAfter(t, `
		DELETE FROM replays WHERE NOT EXISTS (SELECT 1 FROM entries WHERE result_id = replays.id)
		AND (EXISTS (SELECT 1 FROM results WHERE results.id = replays.id)
			OR EXISTS (SELECT 1 FROM takes WHERE takes.id = take_id AND written_at <= $1)) RETURNING recording`, stale)
}

// tidyAfter runs a statement that returns recordings, and removes what no replay then shows of them.
func tidyAfter(t tx, statement string, args ...any) error {
	return changeFootage(t, func(u *usage) error {
		recordings, err := collect(t, func(id *string) []any { return []any{id} }, statement, args...)
		for i := 0; err == nil && i < len(recordings); i++ {
			err = u.removeUnwatched(t, recordings[i])
		}
		return err
	})
}
