package geom

import (
	"math"
	"testing"
)

func (s shapes) angle() Angle { return Angle(s.between(-3, 3)) }
func (s shapes) quat() Quat   { return Turn(s.direction(), s.angle()) }

func wantVec(t *testing.T, what string, got, want Vec3) {
	t.Helper()
	if !(got.Dist(want) < 1e-6) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func TestRotationsFollowTheRightHand(t *testing.T) {
	const quarter = math.Pi / 2
	wantVec(t, "about Z", Turn(V3(0, 0, 2), quarter).Rotate(V3(1, 0, 0)), V3(0, 1, 0))
	wantVec(t, "yaw", Facing(quarter, 0), V3(-1, 0, 0))
	wantVec(t, "pitch", Facing(0, quarter), V3(0, 1, 0))
	wantVec(t, "roll", YawPitchRoll(0, 0, quarter).Rotate(V3(0, 1, 0)), V3(-1, 0, 0))
	wantVec(t, "right", V3(0, 0, -2).Perp(), V3(2, 0, 0))
}

func TestQuatOperationsAgreeWithEachOther(t *testing.T) {
	s := newShapes()
	for range trials {
		q, o, v, from, to := s.quat(), s.quat(), s.point3(), s.direction(), s.direction()
		wantVec(t, "Mul", q.Mul(o).Rotate(v), q.Rotate(o.Rotate(v)))
		wantVec(t, "Inverse", q.Inverse().Rotate(q.Rotate(v)), v)
		wantVec(t, "TurnBetween", TurnBetween(from, to).Rotate(from), to)
		wantVec(t, "Angles", Facing(from.Angles()), from)
		yaw, pitch := s.angle(), s.angle()
		wantVec(t, "YawPitchRoll", YawPitchRoll(yaw, pitch, s.angle()).Forward(), Facing(yaw, pitch))
		wantVec(t, "LookAlong", LookAlong(q.Forward(), q.Rotate(V3(0, 1, -1))).Rotate(v), q.Rotate(v))

		whole, share, limit := q.AngleTo(o), s.Float64(), Angle(s.Float64())
		part, step := q.Slerp(o, share), q.Towards(o, limit)
		wantVec(t, "Slerp", V3(float64(q.AngleTo(part)), float64(part.AngleTo(o)), 0), V3(share, 1-share, 0).Scale(float64(whole)))
		wantVec(t, "Towards", Vec3{X: float64(step.AngleTo(o))}, Vec3{X: float64(max(0, whole-limit))})
	}
}

func TestZeroArgumentsGiveNoRotation(t *testing.T) {
	var zero Quat
	for i, q := range []Quat{
		zero, zero.Inverse(), zero.Mul(zero), zero.Towards(zero, 0), Turn(Vec3{}, 1),
		TurnBetween(Vec3{}, Vec3{}), LookAlong(Vec3{}, Vec3{}), LookAlong(V3(0, 0, -1), V3(0, 0, -1)),
	} {
		if got := q.Rotate(V3(1, 2, 3)); got != V3(1, 2, 3) {
			t.Errorf("case %d moves a point to %v", i, got)
		}
	}
}
