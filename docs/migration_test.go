package docs_test

import (
	"testing"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/ticktest"
)

type Tower struct {
	Name   string
	Health float64 // from 0 to 1; it used to be HP, from 0 to 100
}

var Towers = tickwire.NewKind[Tower]("tower")

var fromHitPoints = tickwire.NewMigration(func(old struct{ HP int }, tower *Tower) {
	tower.Health = float64(old.HP) / 100
})

var Siege = tickwire.Game[struct{}]{Name: "siege", Parts: []tickwire.Part{Towers, fromHitPoints}}

func TestTheMigrationCarriesHitPointsOver(t *testing.T) {
	type oldTower struct {
		Name string
		HP   int
	}
	oldTowers := tickwire.NewKind[oldTower]("tower")
	var id tickwire.ID
	room := ticktest.New(t, tickwire.Game[struct{}]{
		Name: "siege", Parts: []tickwire.Part{oldTowers},
		Open: func(w *tickwire.World) { id = oldTowers.Spawn(w, nil, oldTower{"North", 75}) },
	}, ticktest.Config{})
	if err := room.Deploy(Siege); err != nil {
		t.Fatal(err)
	}
	if tower, _ := Towers.Get(room.World(), id); tower != (Tower{"North", 0.75}) {
		t.Errorf("the tower is %+v", tower)
	}
}
