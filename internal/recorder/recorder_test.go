package recorder

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
	"unsafe"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/internal/world"
	"github.com/tickwire/tickwire/store"
)

type Career struct {
	Level int
	Motto string `net:"len=20000"`
}

// A rig is a recorder on a manual clock. It is the recorder's store and its log too.
type rig struct {
	store.Store
	*testing.T
	recorder *Recorder
	game     *world.Game

	mu        sync.Mutex
	failure   error
	results   []store.Result
	documents map[string]string
	log       strings.Builder
}

func withRig(t *testing.T, test func(*rig)) {
	game, err := tickwire.Game[struct{}]{Name: "g", Leaderboard: tickwire.BestScore, Parts: []tickwire.Part{tickwire.NewProgress[Career]()}}.Compile()
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		r := &rig{T: t, game: game, documents: map[string]string{}}
		r.recorder = New(r, slog.New(slog.NewTextHandler(&r.log, nil)))
		test(r)
	})
}

func (r *rig) unlessFailing(work func()) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.failure == nil {
		work()
	}
	return r.failure
}

func (r *rig) setFailure(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.failure = err
}

func (r *rig) Prune(context.Context, time.Time) error { return r.unlessFailing(func() {}) }

func (r *rig) Record(_ context.Context, results []store.Result) error {
	time.Sleep(3 * time.Second)
	return r.unlessFailing(func() { r.results = append(r.results, results...) })
}

func (r *rig) SaveProgress(_ context.Context, documents []store.Progress) error {
	return r.unlessFailing(func() {
		for _, d := range documents {
			r.documents[d.Account] = string(d.JSON)
		}
	})
}

func (r *rig) LoadProgress(_ context.Context, account, _ string) (document []byte, err error) {
	if err = r.unlessFailing(func() { document = []byte(r.documents[account]) }); err == nil && len(document) == 0 {
		err = store.ErrNotFound
	}
	return document, err
}

func (r *rig) score(id, account string) {
	if result, ok := ResultOf(r.game, world.Result{ID: id, Entries: []world.Entry{{Account: account, Solo: true}}}); ok {
		r.recorder.Record(result)
	}
}

func (r *rig) save(account string, career Career) {
	r.recorder.SaveProgress(r.game, world.Progress{Account: account, Value: unsafe.Pointer(&career)}, "")
}

func (r *rig) identify(account string) world.Identity {
	return r.recorder.Identify(r.Context(), r.game, account)
}

func (r *rig) want(what string, got, want any) {
	r.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		r.Errorf("%s is %v, want %v", what, got, want)
	}
}

var errAway = errors.New("away")

func TestResultsWaitOutAnOutageAndASlowShutdown(t *testing.T) {
	withRig(t, func(r *rig) {
		r.setFailure(errAway)
		began := time.Now()
		for i := range 5000 {
			r.score(fmt.Sprint(i), "ada")
		}
		r.want("the time that rooms waited", time.Since(began), time.Duration(0))
		time.Sleep(time.Hour)
		r.setFailure(nil)
		time.Sleep(10 * time.Second)
		r.want("the error of closing", r.recorder.Close(), nil)
		r.want("the results", len(r.results), 5000)
		for i, result := range r.results {
			r.want("the id", result.ID, i)
		}
	})
}

func TestWhatCannotBeStoredIsCounted(t *testing.T) {
	withRig(t, func(r *rig) {
		r.setFailure(errAway)
		for range maxWaiting + 1 {
			r.score("id", "ada")
		}
		r.save("ada", Career{})
		r.want("the error of closing", r.recorder.Close(), "the database stayed away, so 100000 results and 1 progress documents are lost")
		r.want("whether the overflow is logged", strings.Contains(r.log.String(), "dropped=1"), true)
	})
}

func TestOnlyAccountsAreKeptWithTheirPlaces(t *testing.T) {
	withRig(t, func(r *rig) {
		r.score("unknown", "")
		result, _ := ResultOf(r.game, world.Result{ID: "match", Entries: []world.Entry{
			{Standing: world.Standing{Score: 9, Bot: true, Outcome: world.Victory}, Account: "bot"},
			{Standing: world.Standing{Score: 5}, Account: "ada"}, {Standing: world.Standing{Score: 5}, Account: "bob"}, {Account: "eve"},
		}})
		r.recorder.Record(result)
		r.want("the error of closing", r.recorder.Close(), nil)
		r.want("the players and the entries", fmt.Sprint(r.results[0].Players, r.results[0].Entries), "4 [{ada 5 2 defeat} {bob 5 2 defeat} {eve 0 4 defeat}]")
	})
}

func TestADocumentThatWasNotLoadedIsNeverReplaced(t *testing.T) {
	withRig(t, func(r *rig) {
		r.documents = map[string]string{"away": `{"Level":9}`, "retyped": `{"Level":"nine"}`}
		before := fmt.Sprint(r.documents)
		r.setFailure(errAway)
		away := r.identify("away")
		r.setFailure(nil)
		for _, identity := range []world.Identity{away, r.identify("retyped")} {
			r.want("whether a document was loaded", identity.Progress != nil, false)
			r.save(identity.Account, Career{Level: 1})
		}
		r.score("still recorded", away.Account)
		r.want("the error of closing", r.recorder.Close(), nil)
		r.want("the documents", r.documents, before)
		r.want("the result's account", r.results[0].Entries[0].Account, "away")
	})
}

func TestDocumentsAreStoredByFieldNameWithinALimit(t *testing.T) {
	withRig(t, func(r *rig) {
		r.documents["ada"] = `{"Removed":true,"Level":3}`
		r.want("an older document", *(*Career)(r.identify("ada").Progress), Career{Level: 3})
		r.setFailure(errAway)
		r.save("ada", Career{Level: 4})
		r.save("ada", Career{Level: 5})
		time.Sleep(time.Minute)
		r.want("a document that still waits", *(*Career)(r.identify("ada").Progress), Career{Level: 5})
		r.setFailure(nil)
		time.Sleep(time.Minute)
		r.save("ada", Career{Motto: strings.Repeat("x", maxDocument)})
		r.want("the error of closing", r.recorder.Close(), nil)
		r.want("the document", r.documents["ada"], `{"Level":5,"Motto":""}`)
		r.want("whether the limit is reported", strings.Contains(r.log.String(), "the limit is 16384"), true)
	})
}
