package steering

import (
	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/steer"
)

const (
	agentRadius = 13
	agility     = 2.5 // an agent's MaxForce, in top speeds a second
	fullHealth  = 100
)

type body = steer.Agent[geom.Vec2]

// A Stage is the scene that is playing.
type Stage struct {
	Scene int
	// Route is a path, and Places a formation's, for the page to draw.
	Route  []geom.Vec2 `net:"len=32,step=1"`
	Places []geom.Vec2 `net:"len=16,step=1/4"`

	Since     int64                      `net:"-"` // a tick
	Pointer   Input                      `net:"-"`
	Formation steer.Formation[geom.Vec2] `net:"-"`
}

func (s *Stage) elapsed(w *tickwire.World) float64 { return float64(w.Tick()-s.Since) * w.DT() }

// An Agent is one thing that steers.
type Agent struct {
	Pos, Vel geom.Vec2 `net:"step=1/16"`
	// Forces is what each behaviour asks for, and Total what the agent does, as shares of its MaxForce.
	Forces [4]geom.Vec2 `net:"step=1/128"`
	Total  geom.Vec2    `net:"step=1/128"`
	Mode   steer.Mode
	Health float64 `net:"step=1"`

	Drift steer.Drift[geom.Vec2] `net:"-"`
	Path  steer.Path[geom.Vec2]  `net:"-"`
	Goal  geom.Vec2              `net:"-"` // that the path was found for
	Brain steer.Brain            `net:"-"`
}

// A Lure is the target, threat or leader. It goes where the player points, or else tours by itself.
type Lure struct {
	Pos geom.Vec2 `net:"step=1/16"`
	Vel geom.Vec2 `net:"-"`
}

// What is on the stage.
var (
	Stages = tickwire.NewState[Stage]()
	Agents = tickwire.NewKind[Agent]("agent")
	Lures  = tickwire.NewKind[Lure]("lure")
)

// A turn is what one agent has to go on at one tick.
type turn struct {
	w     *tickwire.World
	stage *Stage
	scene *scene
	lure  Lure
	agent *Agent
	// body is group[rank].
	body  body
	group []body
	rank  int
}

func tick(w *tickwire.World) {
	stage := Stages.Edit(w)
	t := turn{w: w, stage: stage, scene: &scenes[stage.Scene]}
	if t.scene.replay > 0 && stage.elapsed(w) > t.scene.replay && !stage.Pointer.Pointing {
		setStage(w, stage.Scene)
	}
	for _, lure := range Lures.EditAll(w) {
		lure.move(w, stage, t.scene)
		t.lure = *lure
	}
	for _, a := range Agents.All(w) {
		speed := t.scene.speed
		t.group = append(t.group, body{Pos: a.Pos, Vel: a.Vel, MaxSpeed: speed, MaxForce: agility * speed, Radius: agentRadius})
	}
	for id, agent := range Agents.EditAll(w) {
		t.agent, t.body = agent, t.group[t.rank]
		force := t.scene.steer(t)
		t.body.Move(force, w.DT())
		agent.Pos, agent.Vel, agent.Total = bounds.Clamp(t.body.Pos), t.body.Vel, t.share(force)
		if t.scene.wraps && !bounds.Contains(t.body.Pos) {
			Agents.Teleport(w, id).Pos = geom.Torus{Width: bounds.Max.X, Height: bounds.Max.Y}.Wrap(t.body.Pos)
		}
		t.rank++
	}
}

func (l *Lure) move(w *tickwire.World, stage *Stage, s *scene) {
	goal := s.tour(stage.elapsed(w))
	if stage.Pointer.Pointing {
		goal = bounds.Clamp(stage.Pointer.At)
	}
	b := body{Pos: l.Pos, Vel: l.Vel, MaxSpeed: s.lureSpeed, MaxForce: 8 * s.lureSpeed}
	b.Move(steer.Arrive(b, goal), w.DT())
	l.Pos, l.Vel = b.Pos, b.Vel
}

func (t turn) share(force geom.Vec2) geom.Vec2 { return force.Scale(1 / t.body.MaxForce).Limit(1) }

// prioritize is steer.Prioritize, with each force kept for the page to draw.
func (t turn) prioritize(forces ...geom.Vec2) geom.Vec2 {
	for i, force := range forces {
		t.agent.Forces[i] = t.share(force)
	}
	return steer.Prioritize(t.body, forces...)
}

// blend is steer.Blend, with each force kept likewise.
func (t turn) blend(forces ...steer.Weighted[geom.Vec2]) geom.Vec2 {
	for i, f := range forces {
		t.agent.Forces[i] = t.share(f.Force.Scale(f.Weight))
	}
	return steer.Blend(t.body, forces...)
}
