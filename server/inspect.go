//go:build tickwire_dev

package server

import (
	"errors"
	"os"
	"path/filepath"
	"time"
	"unsafe"

	"github.com/tickwire/tickwire/internal/inspector"
	"github.com/tickwire/tickwire/internal/wire"
)

// The script that `tickwire dev` adds to pages knows these words, and joins the new room.
var errRestarted = wire.Fail(wire.Closed, "the room was restarted")

func (s *Server) addInspector() {
	var rooms inspector.Inspector
	s.routes.Handle(inspector.APIPath, rooms.Handler())
	s.onOpen = append(s.onOpen, func(r *Room) {
		r.onEnd = append(r.onEnd, rooms.Add(r.inspected()))
		r.carryPause()
	})
}

func (r *Room) inspected() inspector.Room {
	return inspector.Room{
		Core:    r.core,
		Restart: r.restart,
		Ask: func(task func()) bool {
			_, open := ask(r, func() bool {
				task()
				return true
			})
			return open
		},
		Totals: func() inspector.Totals {
			m := &r.meter
			return inspector.Totals{Turns: m.turns.Load(), Busy: time.Duration(m.busy.Load()), BytesUp: m.bytesUp.Load(), BytesDown: m.bytesDown.Load()}
		},
	}
}

// carryPause keeps a room paused from one build to the next, but not until another day.
func (r *Room) carryPause() {
	s := r.server
	marker := filepath.Join(s.config.DataFolder, savedRooms, r.code+".paused")
	if info, err := os.Stat(marker); err == nil && os.Remove(marker) == nil {
		r.core.Pause(time.Since(info.ModTime()) < 5*time.Second)
	}
	r.onEnd = append(r.onEnd, func() {
		if r.left.Load() && r.core.Paused() {
			s.chores.Go(func() { _ = os.WriteFile(marker, nil, 0o600) }) // without it, the room plays on
		}
	})
}

// restart ends the room, and opens one with the same code and options.
func (r *Room) restart() error {
	s := r.server
	if s.mesh != nil {
		return errors.New("a room cannot be restarted in a cluster")
	}
	options, open := ask(r, func() (options unsafe.Pointer) {
		if declared := r.game.Options; declared != nil {
			options = declared.Kind.Type.New()
			declared.Kind.Type.Copy(options, r.core.ChosenOptions())
		}
		return options
	})
	if !open {
		return ErrRoomClosed
	}
	next, err := s.newRoom(r.game, opening{private: r.private, noBots: r.noBots, options: options})
	if err != nil {
		return err
	}
	r.end(errRestarted)
	<-r.done
	s.directory.mu.Lock()
	defer s.directory.mu.Unlock()
	next.code = r.code
	if why := s.start(next); why != nil {
		return errors.New(why.Message)
	}
	return nil
}
