package targets

import (
	"time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

const (
	botsFillTo = 2
	closeRound = 4 // points: after a round with a wider gap, the bot changes its difficulty
)

// A skill is what sets one difficulty apart from another.
//
// Having no network gains a bot nothing under the rule for two hits: its time, like anyone's, runs
// from when its own screen showed the target. So these are plainly a person's times.
type skill struct {
	reaction float64 // seconds before its hand moves
	speed    float64 // of its hand, in units a second
	scatter  float64 // its typical error, as a share of the distance moved
}

var skills = [...]skill{
	tickwire.Easy:   {reaction: 0.5, speed: 260, scatter: 0.1},
	tickwire.Normal: {reaction: 0.36, speed: 420, scatter: 0.075},
	tickwire.Hard:   {reaction: 0.24, speed: 750, scatter: 0.055},
}

// A Mind is what a bot remembers: its target, and the stroke of the hand that ends in a click.
type Mind struct {
	Target           tickwire.ID
	From, To         geom.Vec2
	StartAt, ClickAt int64 // ticks
}

func think(w *tickwire.World, me *tickwire.Player, mind *Mind) (in Input) {
	for _, crosshair := range Crosshairs.Owned(w, me) {
		in.Aim = crosshair.Pos
		if round := Round.Get(w); w.Tick() >= round.EndsAt {
			in.Fire = w.Tick() >= round.ReadyAt && !crosshair.Firing && onlyBots(w) // people choose when to start
			return in
		}
	}
	skill := skills[me.Difficulty()]
	for id, target := range Targets.All(w) {
		if id != mind.Target {
			mind.plan(w, in.Aim, target.Pos, skill, skill.reaction)
		} else if w.Tick() > mind.ClickAt { // it missed, or the claim is not settled yet
			mind.plan(w, in.Aim, target.Pos, skill, skill.reaction/2)
		}
		mind.Target = id
		done := max(0, float64(w.Tick()-mind.StartAt)/float64(mind.ClickAt-mind.StartAt))
		in = Input{Aim: mind.From.Lerp(mind.To, done*done*(3-2*done)), Fire: w.Tick() == mind.ClickAt}
	}
	return in
}

// plan chooses a stroke. The further a hand goes, the longer it takes and the more it errs.
func (m *Mind) plan(w *tickwire.World, from, target geom.Vec2, skill skill, pause float64) {
	const shortestStroke = 0.12 // seconds
	random, reach := w.Rand(), from.Dist(target)
	spread := func() float64 { return 2 * (random.Float64() + random.Float64() + random.Float64() - 1.5) } // a bell curve
	after := func(seconds float64) int64 { return w.After(time.Duration(seconds * float64(time.Second))) }
	pause *= 1 + 0.15*spread()
	m.From, m.To = from, field.Clamp(target.Add(geom.V(spread(), spread()).Scale(skill.scatter*reach)))
	m.StartAt, m.ClickAt = after(pause), after(pause+shortestStroke+reach/skill.speed)
}

func onlyBots(w *tickwire.World) bool {
	for p := range w.Players() {
		if !p.IsBot() {
			return false
		}
	}
	return true
}
