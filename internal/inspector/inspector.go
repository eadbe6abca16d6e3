// Package inspector answers the page on which an author looks into running rooms. Only the servers
// that `tickwire dev` builds contain it. The page itself is in web/dev.
//
// It shows every secret of a world and can stop a room, so it answers only this machine's own pages.
package inspector

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"sync"

	"github.com/tickwire/tickwire/internal/devlink"
	"github.com/tickwire/tickwire/internal/world"
)

// APIPath is what the handler's paths start with.
const APIPath = devlink.InspectorPath + "api/"

var errEnded = errors.New("the room has ended")

// An Inspector holds a server's rooms. It is safe for concurrent use.
type Inspector struct {
	mu    sync.Mutex
	rooms map[string]*watch
}

// Add starts to follow a room that has yet to run. Call remove when it ends.
func (in *Inspector) Add(room Room) (remove func()) {
	w := newWatch(room)
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.rooms == nil {
		in.rooms = map[string]*watch{}
	}
	in.rooms[w.listing.Code] = w
	return func() {
		in.mu.Lock()
		defer in.mu.Unlock()
		maps.DeleteFunc(in.rooms, func(_ string, other *watch) bool { return other == w })
	}
}

// Handler serves the paths under APIPath.
func (in *Inspector) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET "+APIPath+"rooms", in.list)
	mux.HandleFunc("GET "+APIPath+"rooms/{code}", in.forRoom(show))
	mux.HandleFunc("POST "+APIPath+"rooms/{code}/{action}", in.forRoom(act))
	return Guard(mux)
}

func (in *Inspector) list(w http.ResponseWriter, _ *http.Request) {
	listings := []listing{}
	in.mu.Lock()
	for _, room := range in.rooms {
		listings = append(listings, room.listing)
	}
	in.mu.Unlock()
	slices.SortFunc(listings, func(a, b listing) int { return cmp.Or(cmp.Compare(a.Game, b.Game), cmp.Compare(a.Code, b.Code)) })
	reply(w, listings)
}

func (in *Inspector) forRoom(handle func(*watch, *http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		in.mu.Lock()
		room := in.rooms[r.PathValue("code")]
		in.mu.Unlock()
		if room == nil {
			http.Error(w, "there is no room with that code", http.StatusNotFound)
			return
		}
		switch result, err := handle(room, r); {
		case errors.Is(err, errEnded):
			http.Error(w, err.Error(), http.StatusNotFound)
		case err != nil:
			http.Error(w, err.Error(), http.StatusBadRequest)
		default:
			reply(w, result)
		}
	}
}

func show(w *watch, r *http.Request) (any, error) {
	query := r.URL.Query()
	q := question{kind: query.Get("kind"), seat: firstSeat}
	for name, number := range map[string]*int{"seat": &q.seat, "from": &q.from} {
		if text := query.Get(name); text != "" {
			n, err := strconv.Atoi(text)
			if err != nil || n < world.Nobody {
				return nil, errors.New(name + " is not a whole number from -1 up")
			}
			*number = n
		}
	}
	var result report
	if !w.Ask(func() { result = w.report(q) }) {
		return nil, errEnded
	}
	return result, nil
}

func act(w *watch, r *http.Request) (_ any, err error) {
	action := r.PathValue("action")
	if action == "restart" {
		return nil, w.Restart()
	}
	if !w.Ask(func() { err = w.act(action) }) {
		return nil, errEnded
	}
	return nil, err
}

func reply(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_ = json.NewEncoder(w).Encode(value) // the page asks again
}
