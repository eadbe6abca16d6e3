package steer

import (
	"math"

	"github.com/tickwire/tickwire/geom"
)

// A Layout is the shape of a [Formation]. In space it lies level.
type Layout uint8

// The layouts. Rank 0 is on the leader's spot, except in a circle, which goes round it.
const (
	Line   Layout = iota // side by side
	Column               // one behind another
	Wedge                // a V, point first
	Circle
)

// A Formation is a set of places that moves with a leader. Set Layout and Spacing, call
// [Formation.Lead] once a tick, and steer each member with [KeepFormation].
//
// The leader may be a player, a member, or an Agent that is never drawn and so cannot be lost. It must
// be slower than the members, or those on the outside of a turn fall behind.
type Formation[V geom.Vector[V]] struct {
	Layout  Layout
	Spacing float64
	// Pos and Vel are the leader's. Heading trails its direction, and Turn is Heading's change a second.
	Pos, Vel, Heading, Turn V
}

// Lead moves the formation to where its leader now is, dt seconds after the last call.
func (f *Formation[V]) Lead(pos, vel V, dt float64) {
	f.Pos, f.Vel, f.Turn = pos, vel, *new(V)
	want := vel.Unit()
	if want == *new(V) || dt <= 0 {
		return
	}
	if f.Heading == *new(V) {
		f.Heading = want
	}
	if want.Dot(f.Heading) < -0.99 {
		want = f.Heading.Perp()
	}
	// It wheels on a circle of four spacings, so that a leader's swerve does not whip the flanks round.
	heading := f.Heading.Add(want.Sub(f.Heading).Limit(vel.Len() * dt / (4 * f.Spacing))).Unit()
	f.Heading, f.Turn = heading, heading.Sub(f.Heading).Scale(1/dt)
}

// Place returns where the member with a rank, from 0, stands among count members.
func (f Formation[V]) Place(rank, count int) V {
	return f.Pos.Add(f.offset(f.Heading, rank, count))
}

func (f Formation[V]) offset(heading V, rank, count int) V {
	row := float64((rank + 1) / 2)
	wing := row * float64(rank%2*2-1)
	var ahead, aside float64
	switch f.Layout {
	case Line:
		aside = wing
	case Column:
		ahead = -float64(rank)
	case Wedge:
		ahead, aside = -row*math.Sqrt2/2, wing*math.Sqrt2/2
	case Circle:
		// Neighbours are Spacing apart, and none is closer than that to the leader.
		radius := 0.5 / math.Sin(math.Pi/float64(max(count, 6)))
		aside, ahead = math.Sincos(2 * math.Pi * float64(rank) / float64(max(count, 1)))
		ahead, aside = ahead*radius, aside*radius
	}
	heading = direction(heading)
	return heading.Scale(ahead).Add(heading.Perp().Scale(aside)).Scale(f.Spacing)
}

// KeepFormation takes and holds a place. Number the members that are left from 0 at each tick, and the
// ranks close by themselves when one is lost.
func KeepFormation[V geom.Vector[V]](a Agent[V], f Formation[V], rank, count int) V {
	now := f.offset(f.Heading, rank, count)
	soon := f.offset(f.Heading.Add(f.Turn.Scale(reaction)), rank, count)
	placeVel := f.Vel.Add(soon.Sub(now).Scale(1 / reaction))
	return Match(a, placeVel.Add(approach(a, f.Pos.Add(now))))
}
