package steer

import "testing"

func TestBrainGoesThroughAFight(t *testing.T) {
	temper := Temper{Notice: 20, Reach: 8, Memory: 2.5, FleeBelow: 30, RecoverAt: 80}
	var brain Brain
	for _, step := range []struct {
		what   string
		senses Senses
		want   Mode
	}{
		{"alone", Senses{false, 0, 100}, Patrolling},
		{"an enemy far off", Senses{true, 21, 100}, Patrolling},
		{"it comes near", Senses{true, 19, 100}, Chasing},
		{"it comes in reach", Senses{true, 8, 100}, Attacking},
		{"it steps back", Senses{true, 9, 100}, Attacking},
		{"it runs", Senses{true, 24, 100}, Chasing},
		{"it hides", Senses{false, 0, 100}, Chasing},
		{"for two seconds", Senses{false, 0, 100}, Chasing},
		{"for three", Senses{false, 0, 100}, Patrolling},
		{"an ambush", Senses{true, 2, 30}, Attacking},
		{"badly hurt", Senses{true, 2, 29}, Fleeing},
		{"on the mend", Senses{true, 2, 79}, Fleeing},
		{"mended", Senses{false, 0, 80}, Patrolling},
	} {
		before := brain.Mode
		if got := brain.Think(temper, step.senses, 1); got != step.want || (brain.Elapsed == 0) != (got != before) {
			t.Fatalf("%s: %+v, want mode %d", step.what, brain, step.want)
		}
	}
}
