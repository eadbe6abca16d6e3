package server

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tickwire/tickwire/internal/durable"
	"github.com/tickwire/tickwire/internal/mesh"
	"github.com/tickwire/tickwire/internal/room"
	"github.com/tickwire/tickwire/internal/wire"
	"github.com/tickwire/tickwire/store"
)

const savedRooms, savedRoomSuffix = "rooms", ".room"

// A checkpoint is a room between two ticks, with the results that waited then.
type checkpoint struct {
	handover []byte
	results  []store.Result
}

// checkpoint reports false if the room has ended. With freeze, the room then stands still.
func (r *Room) checkpoint(freeze bool) (checkpoint, bool) {
	result := make(chan checkpoint, 1)
	done := func(handover []byte) {
		taken := checkpoint{handover: handover}
		if r.keeper != nil {
			taken.results = r.keeper.held()
		}
		result <- taken
	}
	r.post(func() {
		if freeze {
			r.core.Freeze(done)
		} else {
			r.core.Checkpoint(done)
		}
	})
	return await(r, result)
}

// leave ends the room on this server alone, and returns once its clients have been sent after it.
func (r *Room) leave(move *wire.Message) {
	r.ending.Store(true)
	r.left.Store(true)
	r.post(func() { r.core.Leave(*move) })
	<-r.done
}

// inherit restores a room that has yet to be resumed.
func (s *Server) inherit(handover []byte) (*Room, error) {
	label, err := room.ReadLabel(handover)
	if err != nil {
		return nil, err
	}
	g := s.games[label.Game]
	if g == nil {
		return nil, fmt.Errorf("there is no game named %q", label.Game)
	}
	options, err := s.parseOptions(g, nil)
	if err != nil {
		return nil, err
	}
	return s.newRoom(g, opening{options: options, inherited: handover})
}

func (s *Server) resume(r *Room) error {
	s.directory.mu.Lock()
	why := s.start(r)
	if s.directory.mu.Unlock(); why != nil {
		return why
	}
	r.game.tally.movedIn.Add(1)
	s.log.Info("the room goes on here", "game", r.game.Name, "room", r.code)
	return nil
}

// park leaves a room for the next server as this one closes: in the cluster, or else in the data
// folder. It reports false if the room must end instead.
func (r *Room) park() bool {
	s := r.server
	if s.mesh == nil && s.config.DataFolder == "" {
		return false
	} else if vacant, _ := ask(r, r.core.Vacant); vacant {
		return false
	}
	if k := r.keeper; k != nil {
		k.writing.Lock()
		defer k.writing.Unlock()
	}
	taken, open := r.checkpoint(true)
	if !open {
		return false
	}
	if k := r.keeper; k != nil {
		// Without the cluster, the last checkpoint will have to do, and the results cannot wait.
		// The fence voids them if another server has the room.
		if err := k.write(taken, ""); err == nil {
			_ = s.mesh.Unlist(context.Background(), r.code) // or it goes with the lease
		} else if !errors.Is(err, mesh.ErrLost) {
			k.release(taken.results)
		}
	} else if err := durable.Write(filepath.Join(s.config.DataFolder, savedRooms, r.code+savedRoomSuffix), taken.handover); err != nil {
		s.log.Error("the room could not be saved, and so ends", "game", r.game.Name, "room", r.code, "error", err)
		return false
	}
	r.leave(moveTo("", r.game.build()))
	return true
}

// unpark resumes the rooms in the data folder. One that this build refuses stays there for another.
func (s *Server) unpark() error {
	if s.config.DataFolder == "" {
		return nil
	}
	folder := filepath.Join(s.config.DataFolder, savedRooms)
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("server: %w", err)
	}
	for _, entry := range entries {
		if file := filepath.Join(folder, entry.Name()); strings.HasSuffix(file, savedRoomSuffix) {
			if err := s.unparkFile(file); err != nil {
				s.log.Error("a saved room cannot go on in this build, and is kept", "file", file, "error", err)
			}
		}
	}
	return nil
}

func (s *Server) unparkFile(file string) error {
	handover, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	r, err := s.inherit(handover)
	if err != nil {
		return err
	}
	if err := os.Remove(file); err != nil { // first, so that no two servers resume it
		return err
	}
	if err := s.resume(r); err != nil {
		return errors.Join(err, durable.Write(file, handover))
	}
	return nil
}
