package devlink

import (
	"encoding/json"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"
)

const writePatience = 10 * time.Second

// A Board sends the status to each page as it connects, and again at every change. It uses
// WebSocket, since browsers allow only six other requests to one server at a time.
type Board struct {
	mu      sync.Mutex
	status  Status
	changed chan struct{}
	closed  chan struct{}
}

// NewBoard returns a board that shows a status.
func NewBoard(status Status) *Board {
	return &Board{status: status, changed: make(chan struct{}), closed: make(chan struct{})}
}

// Show puts up a problem, or with nil takes it down.
func (b *Board) Show(problem *Problem) {
	b.mu.Lock()
	defer b.mu.Unlock()
	close(b.changed)
	b.status.Problem, b.changed = problem, make(chan struct{})
}

// Close hangs up on every page.
func (b *Board) Close() { close(b.closed) }

func (b *Board) current() (text []byte, changed <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	text, _ = json.Marshal(b.status) // plain data
	return text, b.changed
}

func (b *Board) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// A problem quotes the source, which is not for other sites to read.
	if origin := r.Header.Get("Origin"); origin != "" && origin != "http://"+r.Host && origin != "https://"+r.Host {
		http.Error(w, "only this server's own pages may listen", http.StatusForbidden)
		return
	}
	conn, _, _, err := ws.HTTPUpgrader{Timeout: writePatience}.Upgrade(r, w)
	if conn != nil {
		defer conn.Close()
	}
	if err != nil || conn.SetDeadline(time.Time{}) != nil {
		return
	}
	gone := make(chan struct{})
	go func() {
		defer close(gone)
		_, _ = io.CopyN(io.Discard, conn, 1) // a page sends nothing but its goodbye
	}()
	for {
		text, changed := b.current()
		if conn.SetWriteDeadline(time.Now().Add(writePatience)) != nil || wsutil.WriteServerText(conn, text) != nil {
			return
		}
		select {
		case <-changed:
		case <-gone:
			return
		case <-b.closed:
			return
		}
	}
}
