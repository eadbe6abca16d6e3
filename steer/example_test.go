package steer_test

import (
	"fmt"

	"github.com/tickwire/tickwire/geom"
	"github.com/tickwire/tickwire/steer"
)

const dt = 1.0 / 30

func Example() {
	rocks := []geom.Circle{{Center: geom.V(20, 0), Radius: 4}}
	ship := steer.Agent[geom.Vec2]{MaxSpeed: 10, MaxForce: 30, Radius: 1}
	for range 300 {
		ship.Move(steer.Prioritize(ship, steer.Avoid(ship, rocks), steer.Arrive(ship, geom.V(40, 1))), dt)
	}
	fmt.Printf("%.1f\n", ship.Pos)
	// Output: {40.0 1.0}
}

func ExampleFindPath() {
	walls := []geom.Rect{{Min: geom.V(4, -8), Max: geom.V(5, 8)}}
	guard := steer.Agent[geom.Vec2]{MaxSpeed: 5, MaxForce: 20, Radius: 0.5}

	terrain := steer.Terrain[geom.Vec2, geom.Rect]{Obstacles: walls, Radius: 1}
	path, found := steer.FindPath(terrain, guard.Pos, geom.V(10, 0))
	for !path.Done() {
		guard.Move(steer.FollowPath(guard, &path, 0.5), dt)
	}
	fmt.Println(found, guard.Pos.Dist(geom.V(10, 0)) <= 0.5)
	// Output: true true
}

func ExampleBrain() {
	temper := steer.Temper{Notice: 20, Reach: 8, Memory: 2, FleeBelow: 30, RecoverAt: 80}
	var brain steer.Brain

	switch brain.Think(temper, steer.Senses{Sees: true, Distance: 15, Health: 100}, dt) {
	case steer.Patrolling:
		fmt.Println("follow the path")
	case steer.Chasing:
		fmt.Println("pursue")
	case steer.Attacking:
		fmt.Println("keep a distance, and shoot")
	case steer.Fleeing:
		fmt.Println("evade")
	}
	// Output: pursue
}
