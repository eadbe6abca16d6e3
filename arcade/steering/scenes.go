package steering

import (
	"math"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/steer"
)

// A scene is one behaviour on show.
type scene struct {
	Exhibit
	cast
	steer func(turn) geom.Vec2
	poke  func(*tickwire.World)
	route []geom.Vec2
	wraps bool // agents that leave by one edge come in at the other
	// replay, if set, is after how many seconds it starts again, unless the player has the lure.
	replay float64
}

// A cast is who is in a scene.
type cast struct {
	agents int
	speed  float64
	// They start within scatter of a spot, which is offset from the middle.
	offset  geom.Vec2
	scatter float64
	// tour says where the lure heads, some seconds into the scene. With none there is no lure.
	tour      func(seconds float64) geom.Vec2
	lureSpeed float64
}

var (
	runner  = cast{agents: 1, speed: 240, tour: hops(4, geom.V(560, 150), geom.V(170, 200), geom.V(430, 360)), lureSpeed: 900}
	prey    = cast{agents: 6, speed: 150, scatter: 180, tour: loop(0.6), lureSpeed: 500}
	hunters = cast{agents: 2, speed: 160, offset: geom.V(-160, 180), tour: dash(geom.V(50, 80), geom.V(690, 80)), lureSpeed: 130}
	roamers = cast{agents: 4, speed: 120, scatter: 40}
	crowd   = cast{agents: 14, speed: 130, scatter: 200}
	herd    = cast{agents: 9, speed: 140, scatter: 120, tour: loop(0.25), lureSpeed: 500}
	squad   = cast{agents: 7, speed: 260, scatter: 150, tour: loop(0.28), lureSpeed: 110}
)

var rounds = []geom.Vec2{{X: 110, Y: 100}, {X: 380, Y: 150}, {X: 610, Y: 90}, {X: 600, Y: 390}, {X: 330, Y: 320}, {X: 130, Y: 390}}

var posts = []geom.Vec2{{X: 110, Y: 120}, {X: 290, Y: 120}, {X: 290, Y: 360}, {X: 110, Y: 360}}

var scenes = []scene{
	{cast: runner, steer: seek, Exhibit: Exhibit{
		Group: "Alone", Name: "Seek", Forces: []string{"Seek"},
		About: "It heads for the ring at full speed, so it overshoots and has to come back.",
	}},
	{cast: runner, steer: arrive, Exhibit: Exhibit{
		Group: "Alone", Name: "Arrive", Forces: []string{"Arrive"},
		About: "Like seek, but the force turns round in time to stop it exactly on the ring.",
	}},
	{cast: prey, steer: flee, Exhibit: Exhibit{
		Group: "Alone", Name: "Flee", Forces: []string{"Stay in", "Flee", "Wander"},
		About: "When the ring comes near, each runs straight away from where it is now.",
	}},
	{cast: hunters, steer: pursue, replay: 5, Exhibit: Exhibit{
		Group: "Alone", Name: "Pursue", Race: true, Forces: []string{"Pursue", "Seek"},
		About: "One heads for where the ring will be and cuts it off, while the other only seeks and trails behind.",
	}},
	{cast: prey, steer: evade, Exhibit: Exhibit{
		Group: "Alone", Name: "Evade", Forces: []string{"Stay in", "Evade", "Wander"},
		About: "When the ring comes near, each runs from where it is going to be.",
	}},
	{cast: roamers, steer: wander, Exhibit: Exhibit{
		Group: "Alone", Name: "Wander", Forces: []string{"Stay in", "Wander"},
		About: "Each leans a little further one way or the other at every tick, so it roams in curves and never jitters.",
	}},
	{cast: cast{agents: 1, speed: 200}, steer: followPath, route: rounds, Exhibit: Exhibit{
		Group: "Finding a way", Name: "Follow a path", Forces: []string{"Follow the path"},
		About: "It visits the points in order, and slows as much as each corner needs.",
	}},
	{cast: cast{agents: 1, speed: 170, tour: hops(5, geom.V(670, 250), geom.V(50, 120), geom.V(660, 80), geom.V(60, 400)), lureSpeed: 900}, steer: avoidRocks, Exhibit: Exhibit{
		Group: "Finding a way", Name: "Avoid obstacles", Forces: []string{"Avoid", "Arrive"},
		About: "Avoiding comes first in priority, so arriving gets only the force that is left over.",
		Rocks: []geom.Circle{
			{Center: geom.V(200, 150), Radius: 45}, {Center: geom.V(230, 330), Radius: 55}, {Center: geom.V(370, 130), Radius: 35},
			{Center: geom.V(500, 240), Radius: 55}, {Center: geom.V(420, 380), Radius: 30},
		},
	}},
	{cast: roamers, steer: avoidWalls, Exhibit: Exhibit{
		Group: "Finding a way", Name: "Avoid walls", Forces: []string{"Avoid", "Stay in", "Wander"},
		About: "Each wanderer looks ahead, and swerves only when a wall or the edge is in its way.",
		Walls: []geom.Rect{
			{Min: geom.V(170, 130), Max: geom.V(195, 350)}, {Min: geom.V(525, 130), Max: geom.V(550, 350)},
			{Min: geom.V(300, 110), Max: geom.V(420, 135)}, {Min: geom.V(300, 345), Max: geom.V(420, 370)},
		},
	}},
	{cast: cast{agents: 2, speed: 170, scatter: 40, tour: hops(7, geom.V(620, 240)), lureSpeed: 900}, steer: findPath, replay: 7, Exhibit: Exhibit{
		Group: "Finding a way", Name: "Find a path", Race: true, Forces: []string{"Find a path", "Avoid", "Arrive"},
		About: "One plans a way out of the U, while the other only steers and stays trapped in it.",
		Walls: []geom.Rect{
			{Min: geom.V(220, 120), Max: geom.V(480, 145)}, {Min: geom.V(455, 120), Max: geom.V(480, 360)},
			{Min: geom.V(220, 335), Max: geom.V(480, 360)},
		},
	}},
	{cast: cast{agents: 5, speed: 190, scatter: 150, tour: loop(0.4), lureSpeed: 150}, steer: followLeader, Exhibit: Exhibit{
		Group: "Together", Name: "Follow a leader", Forces: []string{"Separate", "Follow"},
		About: "They fall in behind the ring, and back out of its way if it turns on them.",
	}},
	{cast: herd, steer: separate, Exhibit: Exhibit{
		Group: "Together", Name: "Separation", Forces: []string{"Separate", "Arrive"},
		About: "All want to be on the ring, but each is pushed off by its neighbours, the harder the nearer they are.",
	}},
	{cast: crowd, steer: cohere, Exhibit: Exhibit{
		Group: "Together", Name: "Cohesion", Forces: []string{"Stay in", "Cohere", "Wander"},
		About: "Each is pulled to the middle of its neighbours, so wanderers gather into swarms.",
	}},
	{cast: crowd, steer: align, wraps: true, replay: 14, Exhibit: Exhibit{
		Group: "Together", Name: "Alignment", Forces: []string{"Align", "Wander"},
		About: "Each turns the way that its neighbours are going, until they all travel as one.",
	}},
	formation("Line", steer.Line, "They keep side by side, so those on the outside of a turn must hurry."),
	formation("Column", steer.Column, "They keep one behind another."),
	formation("Wedge", steer.Wedge, "They keep a V, with its point on the ring."),
	formation("Circle", steer.Circle, "They keep evenly spaced round the ring."),
	{cast: cast{agents: 6, speed: 150, scatter: 120, tour: loop(0.7), lureSpeed: 500}, steer: flock, Exhibit: Exhibit{
		Group: "Mixing", Name: "Blending", Forces: []string{"Separate × 3", "Cohere × 1", "Align × 0.3", "Seek × 0.8"},
		About: "Four forces, added up by weight and cut to what an agent can do, make a flock.",
	}},
	{cast: cast{agents: 1, speed: 150, tour: hops(5, geom.V(670, 60), geom.V(400, 240), geom.V(560, 380)), lureSpeed: 900}, steer: guard, poke: hurt, route: posts, Exhibit: Exhibit{
		Group: "Mixing", Name: "Switching", Forces: []string{"Patrol", "Chase", "Attack", "Flee"}, ShowsMode: true, Action: "Hurt the guard",
		About: "The guard patrols, chases the ring once it is near, attacks within reach, and flees when hurt until it has healed.",
	}},
}

func formation(name string, layout steer.Layout, about string) scene {
	return scene{cast: squad, steer: keepFormation(layout), poke: loseMember, Exhibit: Exhibit{
		Group: "Formations", Name: name, Forces: []string{"Keep formation"}, Action: "Lose a member",
		About: about + " When one is lost, the ranks close.",
	}}
}

// hops is a tour that rests at each place for some seconds.
func hops(rest float64, places ...geom.Vec2) func(float64) geom.Vec2 {
	return func(seconds float64) geom.Vec2 { return places[int(seconds/rest)%len(places)] }
}

// dash is a tour that starts at one place and makes for another.
func dash(from, to geom.Vec2) func(float64) geom.Vec2 {
	return func(seconds float64) geom.Vec2 {
		if seconds == 0 {
			return from
		}
		return to
	}
}

// loop is a tour round an oval, at some radians a second.
func loop(rate float64) func(float64) geom.Vec2 {
	return func(seconds float64) geom.Vec2 {
		return bounds.Center().Add(geom.V(220*math.Cos(rate*seconds), 115*math.Sin(rate*seconds)))
	}
}
