package skirmish

import (
	"math"
	"slices"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

// Audit asks the server what the caller should have had at the last tick.
var Audit = tickwire.NewCall[struct{}, Picture]("audit")

// A Picture is what one player has, or should have, at one tick.
type Picture struct {
	Tick  int64
	Items []Item
}

// An Item is a tank, or a bullet with only its position.
type Item struct {
	ID   uint64
	Seat int
	Tank
}

// Take lists the entities of a world that pass a test.
func Take(w *tickwire.World, visible func(owner *tickwire.Player, at geom.Vec2) bool) (items []Item) {
	for id, tank := range Tanks.All(w) {
		if owner := Tanks.Owner(w, id); visible(owner, tank.Pos) {
			items = append(items, Item{uint64(id), owner.Seat(), tank})
		}
	}
	for id, bullet := range Bullets.All(w) {
		if owner := Bullets.Owner(w, id); visible(owner, bullet.Pos) {
			items = append(items, Item{uint64(id), owner.Seat(), Tank{Pos: bullet.Pos}})
		}
	}
	return items
}

// audit works out the picture by measuring every distance, without the framework's index.
func (r *rules) audit(w *tickwire.World, from *tickwire.Player, _ struct{}) (Picture, error) {
	var eye geom.Vec2
	for _, tank := range Tanks.Owned(w, from) {
		eye = tank.Pos
	}
	return Picture{w.Tick() - 1, Take(w, func(owner *tickwire.Player, at geom.Vec2) bool {
		return r.ViewRadius == 0 || owner == from || at.Dist(eye) <= r.ViewRadius
	})}, nil
}

// Matches reports whether got holds exactly the picture's entities, to the required precision.
func (p Picture) Matches(got []Item) bool {
	const slack = 1e-9
	near := func(a, b float64) bool { return math.Abs(a-b) <= 1.0/32+slack }
	along := func(a, b geom.Angle) bool { return math.Abs(float64(a.To(b))) <= math.Pi/1024+slack }
	return slices.EqualFunc(p.Items, got, func(a, b Item) bool {
		return a.ID == b.ID && a.Seat == b.Seat && a.HP == b.HP && a.Score == b.Score && a.Name == b.Name &&
			near(a.Pos.X, b.Pos.X) && near(a.Pos.Y, b.Pos.Y) && along(a.Heading, b.Heading) && along(a.Aim, b.Aim)
	})
}
