// Package probe is a game with one of everything, for the SDK's browser tests.
package probe

import (
	"errors"
	"runtime"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

type Input struct {
	Move  int8 `net:"min=-1,max=1"`
	Crash bool
}

type Pawn struct {
	Pos    geom.Vec2 `net:"step=1/16"`
	Secret int       `net:"owner"`
}

type Parcel struct {
	Label  string `net:"len=12"`
	Count  uint8
	Sealed bool
	Route  []geom.Vec2 `net:"len=3"`
	Corner [2]int
}

type Mote struct {
	Pos     geom.Vec2 `net:"step=1/16"`
	Heading geom.Angle
}

var (
	pawns    = tickwire.NewKind[Pawn]("pawn").PredictedByOwner()
	parcels  = tickwire.NewKind[Parcel]("parcel")
	motes    = tickwire.NewKind[Mote]("mote")
	level    = tickwire.NewLevel[[]float64]()
	state    = tickwire.NewState[struct{ Answer string }]()
	greeting = tickwire.NewEvent[tickwire.ID]("greeting")
	ask      = tickwire.NewEvent[int]("ask")
	swarm    = tickwire.NewEvent[int]("swarm")
	post     = tickwire.NewCall[Parcel, Parcel]("post")
	double   = tickwire.NewClientCall[int, int]("double")
)

var Game = tickwire.Game[Input]{
	Name: "probe",
	Parts: []tickwire.Part{
		pawns, parcels, level, state, greeting,
		motes.WithStep(func(w *tickwire.World, _ tickwire.ID, mote *Mote) {
			mote.Heading += 0.05
			mote.Pos = mote.Pos.Add(mote.Heading.Dir())
		}),
		swarm.FromPlayer(func(w *tickwire.World, _ *tickwire.Player, n int) {
			for i := range n {
				motes.Spawn(w, nil, Mote{Heading: geom.Angle(i)})
			}
		}),
		ask.FromPlayer(func(w *tickwire.World, p *tickwire.Player, n int) { double.Ask(w, p, n) }),
		double.OnReply(func(w *tickwire.World, _ *tickwire.Player, n, doubled int, err error) {
			if state.Edit(w).Answer = "wrong"; err != nil {
				state.Edit(w).Answer = err.Error()
			} else if doubled == 2*n {
				state.Edit(w).Answer = "right"
			}
		}),
		post.Handle(func(w *tickwire.World, p *tickwire.Player, parcel Parcel) (Parcel, error) {
			if parcel.Count == 0 {
				return parcel, errors.New("the parcel is empty")
			}
			parcels.Spawn(w, p, parcel)
			return parcel, nil
		}),
	},
	Open: func(w *tickwire.World) { level.Set(w, []float64{0.1, 2}) },
	Join: func(w *tickwire.World, p *tickwire.Player) { greeting.SendTo(w, p, pawns.Spawn(w, p, Pawn{Secret: 7})) },
	Control: func(w *tickwire.World, p *tickwire.Player, in Input) {
		if in.Crash && runtime.GOARCH == "wasm" {
			panic("only in the browser")
		}
		for _, pawn := range pawns.EditOwned(w, p) {
			pawn.Pos.X += 10 * float64(in.Move)
		}
	},
}
