package arena

import (
	"testing"
	"time"

	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/geom"
)

func TestShotHitsARunnerWhereItIsDrawn(t *testing.T) {
	for _, compensated := range []bool{true, false} {
		r := emptyRoom(t, 0)
		shooter, runner := enter(r, geom.V3(-14, 0, 9)), enter(r, geom.V3(-27, 0, 17))
		shooter.Netcode().LagCompensation = compensated
		runner.Input(Input{Yaw: north, Forward: 1})
		r.Run(time.Second)
		shootAt(r, shooter, func() geom.Vec3 { return drawnOther(shooter).chest() })
		if hit := fighterOf(r, runner).HP == fullHP-rifleDamage; hit != compensated {
			t.Errorf("with lag compensation %v, hit = %v", compensated, hit)
		}
	}
}

func TestWhatAShotDoes(t *testing.T) {
	for name, c := range map[string]struct {
		from, at geom.Vec3
		height   float64
		damage   int
	}{
		"to the body":     {geom.V3(-27, 0, 10), geom.V3(-27, 0, -10), 1, rifleDamage},
		"to the head":     {geom.V3(-27, 0, 10), geom.V3(-27, 0, -10), EyeHeight, 2 * rifleDamage},
		"over the head":   {geom.V3(-27, 0, 10), geom.V3(-27, 0, -10), 2, 0},
		"into a wall":     {geom.V3(-27, 0, 0), geom.V3(-18, 0, 0), 1, 0},
		"over a low ramp": {geom.V3(-12, 0, 5), geom.V3(-12, 0, -5), 1, rifleDamage},
		"into a high one": {geom.V3(-7, 0, 5), geom.V3(-7, 0, -5), 1, 0},
		"up the slope":    {geom.V3(-16, 0, 0), geom.V3(-4, 3, 0), 1, rifleDamage},
		"into the slope":  {geom.V3(-16, 0, 0), geom.V3(0, 0, 0), 1, 0},
	} {
		r := emptyRoom(t, 0)
		shooter, target := enter(r, c.from), enter(r, c.at)
		shootAt(r, shooter, func() geom.Vec3 { return c.at.Add(geom.Vec3{Y: c.height}) })
		if damage := fullHP - fighterOf(r, target).HP; damage != c.damage {
			t.Errorf("%s: %d damage, want %d", name, damage, c.damage)
		}
	}
}

func TestShotPassesThroughATeamMate(t *testing.T) {
	r := emptyRoom(t, 0)
	shooter, enemy, mate := enter(r, geom.V3(-27, 0, 10)), enter(r, geom.V3(-27, 0, -10)), enter(r, geom.V3(-27, 0, 0))
	shootAt(r, shooter, fighterOf(r, enemy).chest)
	if friend, foe := fighterOf(r, mate).HP, fighterOf(r, enemy).HP; friend != fullHP || foe == fullHP {
		t.Errorf("the team-mate has %d HP and the enemy %d", friend, foe)
	}
}

func TestKillScoresAndTheVictimReturnsShielded(t *testing.T) {
	r := emptyRoom(t, 0)
	shooter, victim := enter(r, geom.V3(25, 0, 0)), enter(r, geom.V3(27, 0, 10))
	var kills []Kill
	client.On(victim.Room, Kills, func(k Kill) { kills = append(kills, k) })
	for range 4 {
		shootAt(r, shooter, fighterOf(r, victim).chest)
	}
	r.Run(time.Second)
	if len(kills) != 1 || kills[0].Killer != shooter.Me().Seat() || shooter.Me().Score() != fighterPoints {
		t.Fatalf("kills %v, score %d", kills, shooter.Me().Score())
	}

	r.RunUntil("the victim to return", func() bool { return drawnOther(shooter).HP == fullHP })
	shootAt(r, shooter, fighterOf(r, victim).chest)
	shielded := fighterOf(r, victim).HP
	r.Run(shieldTime)
	shootAt(r, shooter, fighterOf(r, victim).chest)
	exposed := fighterOf(r, victim).HP
	r.Run(mendDelay + time.Second)
	if mended := fighterOf(r, victim).HP; shielded != fullHP || exposed == fullHP || mended != fullHP {
		t.Errorf("HP was %d when shielded, %d when not, and %d later", shielded, exposed, mended)
	}
}
