package tickwire

import (
	"iter"
	"math/rand/v2"
	"time"

	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/internal/world"
)

// An ID names an entity or a player for as long as its room lasts, and is never reused.
// The zero ID names nothing. A field of this type is a reference.
type ID = world.ID

// A World is all the state of one room. Its entities are reached through their [Kind].
type World world.Handle[world.World]

func publicWorld(w *world.World) *World { return (*World)(w.Handle()) }

func (w *World) core() *world.World { return (*world.Handle[world.World])(w).Target() }

// Tick returns the number of the present tick. In Control and Step it is the tick that the input
// was made for, even if it runs late, so a timer kept as a tick number is predicted exactly.
func (w *World) Tick() int64 { return w.core().Now() }

// DT returns the length of a tick in seconds.
func (w *World) DT() float64 { return 1 / float64(w.core().Game.TickRate) }

// After returns the number of the tick that is d from now.
func (w *World) After(d time.Duration) int64 { return w.Tick() + w.core().Game.WholeTicks(d) }

// Rand returns the room's generator, whose seed never leaves the server. In Control and Step it
// returns a stream that the client shares, and which its player could therefore foresee.
func (w *World) Rand() *rand.Rand { return w.core().Rand() }

// OnServer runs rules on the server alone. Inside Control or Step, it is the place for what
// clients cannot predict: damage, scores, hidden fields.
func (w *World) OnServer(rules func()) {
	if world.Serves {
		w.core().OnServer(rules)
	}
}

// Players yields the players in order of arrival, the dropped ones too.
func (w *World) Players() iter.Seq[*Player] {
	return func(yield func(*Player) bool) {
		for e := range w.core().Players().All {
			if !yield(publicPlayer(e)) {
				return
			}
		}
	}
}

// Player returns the player with an id, or nil if that player has left.
func (w *World) Player(id ID) *Player { return publicPlayer(w.core().Players().Find(id)) }

// SnapshotRate returns how many snapshots a second the room sends.
func (w *World) SnapshotRate() int { return w.core().Settings().SnapshotRate }

// SetSnapshotRate changes the snapshot rate, keeping it between 1 and the tick rate.
func (w *World) SetSnapshotRate(perSecond int) {
	w.core().EditSettings().SnapshotRate = min(max(perSecond, 1), w.core().Game.TickRate)
}

// SetWrap declares that the world wraps round, from 0 to size on each axis where size is not 0.
// Fields tagged `wrap` are then drawn, and view distances measured, the short way.
// The rules still wrap their own positions.
func (w *World) SetWrap(size geom.Vec3) { w.core().EditSettings().Wrap = size }
