package geom

import (
	"math"
	"slices"
	"testing"
)

func TestGridFindsWhatAFullSearchFinds(t *testing.T) {
	s := newShapes()
	for _, cell := range []float64{0.7, 1, 100, 0, -1, math.NaN()} {
		grid := NewGrid[int](Square(Vec2{}, 3), cell) // some points fall outside
		for range 20 {
			grid.Clear()
			points := make([]Vec2, s.IntN(200))
			for i := range points {
				points[i] = s.point()
				grid.Add(points[i], i)
			}
			grid.Add(V(math.NaN(), math.Inf(1)), -1)

			area := Circle{s.point(), s.between(0, 3)}
			var want []int
			for i, p := range points {
				if area.Contains(p) {
					want = append(want, i)
				}
			}
			if got := slices.Sorted(grid.Near(area.Center, area.Radius)); !slices.Equal(got, want) {
				t.Fatalf("cell %v, near %v: got %v, want %v", cell, area, got, want)
			}
		}
	}
}

func TestWarmGridDoesNotAllocate(t *testing.T) {
	grid := NewGrid[int](Square(Vec2{}, 100), 10)
	found := 0
	allocations := testing.AllocsPerRun(10, func() {
		grid.Clear()
		for i := range 100 {
			grid.Add(V(float64(i), 0), i)
		}
		found = 0
		for range grid.Near(V(50, 0), 20) {
			if found++; found == 30 {
				break
			}
		}
	})
	if allocations != 0 || found != 30 {
		t.Errorf("%v allocations and %d found, want 0 and 30", allocations, found)
	}
}

func TestGrid3FindsWhatAFullSearchFinds(t *testing.T) {
	s := newShapes()
	for _, cell := range []float64{0.7, 100, 0, math.NaN()} {
		grid := NewGrid3[int](Cube(Vec3{}, 3), cell)
		for range 20 {
			grid.Clear()
			area := s.sphere()
			var want []int
			for i := range s.IntN(200) {
				p := s.point3()
				if grid.Add(p, i); area.Contains(p) {
					want = append(want, i)
				}
			}
			if got := slices.Sorted(grid.Near(area.Center, area.Radius)); !slices.Equal(got, want) {
				t.Fatalf("cell %v, near %v: got %v, want %v", cell, area, got, want)
			}
		}
	}
}
