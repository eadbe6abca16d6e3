package tickwire

import (
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/internal/world"
)

// A Player is whoever holds a seat. Every client knows each player's seat, name, team and score.
type Player world.Handle[world.Entity]

func publicPlayer(e *world.Entity) *Player { return (*Player)(e.Handle()) }

func (p *Player) entity() *world.Entity {
	if p == nil {
		return nil
	}
	return (*world.Handle[world.Entity])(p).Target()
}

func (p *Player) edit() *world.Player { return (*world.Player)(p.entity().World.Edit(p.entity())) }

func seatOf(p *Player) int {
	if p == nil {
		return world.Nobody
	}
	return p.Seat()
}

// ID returns the player's id, which an entity can store.
func (p *Player) ID() ID { return p.entity().ID }

// Seat returns the player's seat: the lowest number from 0 that was free when the player joined.
func (p *Player) Seat() int { return p.entity().Owner }

// Name returns one tidy line of at most 24 characters, never empty.
func (p *Player) Name() string { return p.entity().Player().Name }

// SetName changes the player's name, and tidies it as a name given on joining is.
func (p *Player) SetName(name string) { p.edit().Name = world.PlayerName(name, p.Seat()) }

// Dropped reports whether the player has lost the connection and may yet return.
func (p *Player) Dropped() bool { return p.entity().Player().Dropped }

// Score returns the player's score, which scoreboards show and results are ranked by.
func (p *Player) Score() int { return p.entity().Player().Score }

// SetScore changes the player's score.
func (p *Player) SetScore(score int) { p.edit().Score = score }

// AddScore adds to the player's score.
func (p *Player) AddScore(points int) { p.edit().Score += points }

// Team returns the player's team, or 0 for none.
func (p *Player) Team() int { return p.entity().Player().Team }

// SetTeam changes the player's team. In a [Match], what they have scored stays with the old one.
func (p *Player) SetTeam(team int) { p.entity().World.ChangeTeam(p.entity(), team) }

// SetViewpoint says where the player looks from, for [Kind.VisibleWithin]. It stays until it is
// set again. A player with no viewpoint sees nothing by distance.
func (p *Player) SetViewpoint(at geom.Vec2) { p.SetViewpoint3(geom.Vec3{X: at.X, Y: at.Y}) }

// SetViewpoint3 is [Player.SetViewpoint] in three dimensions.
func (p *Player) SetViewpoint3(at geom.Vec3) {
	if e := p.entity(); e.World.Authoritative() {
		e.Player().Viewpoint, e.Player().Placed = at, true // no client is sent it, so nothing is marked
	}
}

// SeenTick returns the tick, with its fraction, that the player's screen showed at their latest
// input, as far back as [Kind.Seen] goes. It needs a kind that is [Kind.Rewound].
func (p *Player) SeenTick() float64 { return p.entity().World.SeenTick(p.Seat()) }

// SetBudget changes how many snapshot bytes a second this player gets at most.
func (p *Player) SetBudget(bytesPerSecond int) { p.edit().Budget = max(bytesPerSecond, 100) }

// Kick removes the player once the running hook returns, and shows them the reason.
func (p *Player) Kick(reason string) {
	if w := p.entity().World; w.ServerOnly("kicks a player") {
		w.Kicks = append(w.Kicks, world.Kick{Player: p.ID(), Reason: reason})
	}
}
