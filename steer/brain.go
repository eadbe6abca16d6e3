package steer

// A Mode is what a [Brain] has decided to do.
type Mode uint8

// The modes.
const (
	Patrolling Mode = iota
	Chasing
	Attacking
	Fleeing
)

// A Temper says when a [Brain] changes its mode.
type Temper struct {
	// Notice is how near an enemy must come to be chased, and Reach to be attacked. Each stretches by a
	// quarter once it has been crossed, so that an enemy on the line does not make the mode flicker.
	Notice, Reach float64
	// Memory is how many seconds it goes on chasing an enemy that it has lost.
	Memory float64
	// It flees when its health is under FleeBelow, until that is back up to RecoverAt.
	FleeBelow, RecoverAt float64
}

// Senses is what an agent knows at this tick.
type Senses struct {
	// Sees is whether an enemy is in sight, and Distance how far away.
	Sees     bool
	Distance float64
	Health   float64
}

// A Brain switches between patrolling, chasing, attacking and fleeing. The rules say what each means.
type Brain struct {
	Mode Mode
	// Elapsed is the seconds spent in this mode: 0 at the tick that entered it.
	Elapsed float64
	// Lost is the seconds since it last noticed an enemy.
	Lost float64
}

// Think returns the mode for this tick, dt seconds after the last.
func (b *Brain) Think(temper Temper, senses Senses, dt float64) Mode {
	const stretch = 1.25
	hunting := b.Mode == Chasing || b.Mode == Attacking
	if hunting {
		temper.Notice *= stretch
	}
	if b.Mode == Attacking {
		temper.Reach *= stretch
	}
	noticed := senses.Sees && senses.Distance <= max(temper.Notice, temper.Reach)
	if b.Lost += dt; noticed {
		b.Lost = 0
	}

	next := Patrolling
	switch {
	case senses.Health < temper.FleeBelow, b.Mode == Fleeing && senses.Health < temper.RecoverAt:
		next = Fleeing
	case noticed && senses.Distance <= temper.Reach:
		next = Attacking
	case noticed, hunting && b.Lost < temper.Memory:
		next = Chasing
	}
	if b.Elapsed += dt; next != b.Mode {
		b.Mode, b.Elapsed = next, 0
	}
	return next
}
