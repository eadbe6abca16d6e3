package targets

import (
	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

// A Claim is the quickest hit on a target so far.
type Claim struct {
	Player   tickwire.ID
	SeenTick float64
}

// A Score is a claim that has been settled.
type Score struct {
	Seat       int
	Pos        geom.Vec2
	Points     int
	ReactionMs int
}

func claim(w *tickwire.World, p *tickwire.Player, target *Target) {
	best, seen := target.Claim, p.SeenTick()
	if best.Player == 0 || seen < best.SeenTick || seen == best.SeenTick && w.Rand().IntN(2) == 0 {
		target.Claim = Claim{Player: p.ID(), SeenTick: seen}
	}
}

// isSettled reports whether no quicker hit can still arrive.
func isSettled(w *tickwire.World, c Claim) bool {
	if (float64(w.Tick())-c.SeenTick)*w.DT() >= longestWait.Seconds() {
		return true
	}
	for p := range w.Players() {
		if p.ID() != c.Player && !p.Dropped() && p.SeenTick() <= c.SeenTick {
			return false
		}
	}
	return true
}

func award(w *tickwire.World, target Target) {
	p := w.Player(target.Claim.Player)
	if p == nil {
		return
	}
	points := 1
	if target.Golden {
		points = goldenPoints
	}
	p.AddScore(points)
	reaction := (target.Claim.SeenTick - float64(target.ShownAt)) * w.DT()
	Scored.Send(w, Score{Seat: p.Seat(), Pos: target.Pos, Points: points, ReactionMs: int(reaction * 1000)})
}
