package ticktest

import (
	"encoding/binary"
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/internal/room"
	"github.com/tickwire/tickwire/internal/wire"
)

// Deploy moves the room to a server that runs another build of the game, as a deploy does. If that
// build refuses the room for want of a migration, it stays, and Deploy returns why. Clients follow
// unless what is sent to them has changed, for which a page would reload. Provide services anew.
func (r *Room[I]) Deploy(game tickwire.Game[I]) error {
	r.t.Helper()
	config := r.core.Config
	var err error
	config.Game, err = game.Compile()
	r.must(err)
	config.Options, err = config.Game.ParseOptions(nil)
	r.must(err)
	next, err := r.inherit(config, r.core.Freeze)
	if r.core.Thaw(); err != nil {
		return err
	}
	r.core.Leave(wire.Message{Type: wire.Move, Server: "next", Schema: config.Game.Hash})
	r.core.Flush(r.now)
	r.core = next()
	return nil
}

// Crash takes a checkpoint, lets a while pass, and then kills the server. Another goes on from the
// checkpoint, as in a cluster, and the clients find it.
func (r *Room[I]) Crash(after time.Duration) {
	r.t.Helper()
	next, err := r.inherit(r.core.Config, r.core.Checkpoint)
	r.must(err)
	r.Run(after)
	for _, l := range r.links {
		l.cut()
	}
	r.links, r.core = nil, next()
}

// inherit takes a handover, and returns what starts the next server's room from it.
func (r *Room[I]) inherit(config room.Config, take func(func([]byte))) (next func() *room.Room, err error) {
	config.Inherited = nil
	take(func(handover []byte) { config.Inherited = handover })
	r.RunUntil("the next tick", func() bool { return config.Inherited != nil })
	binary.LittleEndian.PutUint64(config.Seed[:], r.random.Uint64())
	core, err := room.New(config, r.now)
	return func() *room.Room { return core }, err
}
