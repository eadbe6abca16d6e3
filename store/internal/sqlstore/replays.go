package sqlstore

import (
	"context"
	"slices"

	"github.com/tickwire/tickwire/store"
)

// openReplays joins the replays whose time has come to their takes.
const openReplays = `replays JOIN takes ON takes.id = replays.take_id AND (replays.sealed = 0 OR takes.finished = 1)`

type takeRow struct {
	store.Take
	size int64
}

// OpenReplay implements store.Store.
func (db *DB) OpenReplay(ctx context.Context, game, id, account string) (r store.Replay, clips []store.Clip, err error) {
	err = db.read(ctx, func(t tx) error {
		var take, recording string
		var isPlayer bool
		err := t.row(`
			SELECT replays.id, replays.first_tick, replays.last_tick, seat, sealed = 1, private = 1, take_id, replays.recording,
				EXISTS (SELECT 1 FROM entries WHERE result_id = $1 AND account_id = $3)
			FROM `+openReplays+` JOIN results ON results.id = replays.id
			WHERE replays.id = $1 AND game = $2 AND EXISTS (SELECT 1 FROM entries WHERE result_id = $1)`, id, game, account).
			Scan(&r.ID, &r.First, &r.Last, &r.Seat, &r.Sealed, &r.Private, &take, &recording, &isPlayer)
		if err != nil {
			return notFound(err)
		} else if r.Private && !isPlayer {
			return store.ErrPrivate
		}
		takes, err := collect(t, func(t *takeRow) []any { return []any{&t.ID, &t.Follows, &t.Generation, &t.First, &t.size} },
			`SELECT id, follows, generation, first_tick, size FROM takes WHERE recording = $1 ORDER BY generation DESC, first_tick DESC`, recording)
		clips = clipsOf(r, take, takes)
		return err
	})
	return r, clips, err
}

// clipsOf walks back from a replay's last take. The takes are in order, newest first.
func clipsOf(r store.Replay, id string, takes []takeRow) (clips []store.Clip) {
	for last, size := r.Last, int64(0); last >= r.First; {
		at := slices.IndexFunc(takes, func(t takeRow) bool { return t.ID == id })
		if at < 0 { // it was lost in a crash
			at = slices.IndexFunc(takes, func(t takeRow) bool { return t.First <= last })
		}
		if at < 0 {
			break
		}
		take := takes[at]
		if size += take.size; size > store.MaxReplay && len(clips) > 0 {
			break
		}
		clips = append(clips, store.Clip{Take: take.ID, First: r.First, Last: last})
		if id, last, takes = take.Follows, take.First-1, takes[at+1:]; id == "" {
			break
		}
	}
	slices.Reverse(clips)
	return clips
}

// ReadClip implements store.Store.
func (db *DB) ReadClip(ctx context.Context, clip store.Clip) (head []byte, segments [][]byte, err error) {
	err = db.read(ctx, func(t tx) (err error) {
		segments, err = collect(t, func(data *[]byte) []any { return []any{data} }, `
			SELECT data FROM segments WHERE take_id = $1 AND (first_tick = $2 OR last_tick >= $3 AND first_tick <= $4) ORDER BY first_tick`,
			clip.Take, headTick, clip.First, clip.Last)
		return err
	})
	if err != nil {
		return nil, nil, err
	} else if len(segments) == 0 {
		return nil, nil, store.ErrNotFound
	}
	return segments[0], segments[1:], nil
}
