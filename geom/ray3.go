package geom

// Ray3 is a half-line in space. Dir has length 1; a ray whose Dir is zero hits only what it starts in.
type Ray3 struct{ From, Dir Vec3 }

// At returns the point a distance along the ray.
func (r Ray3) At(distance float64) Vec3 { return r.From.Add(r.Dir.Scale(distance)) }

// HitSphere returns how far along the ray first meets s: 0 if it starts inside.
func (r Ray3) HitSphere(s Sphere) (distance float64, ok bool) {
	if s.Contains(r.From) {
		return 0, true
	}
	toCenter := s.Center.Sub(r.From)
	along := toCenter.Dot(r.Dir)
	aside := toCenter.Sub(r.Dir.Scale(along))
	return enterChord(along, s.Radius*s.Radius-aside.Dot(aside))
}

// HitBox returns how far along the ray first meets b: 0 if it starts inside.
func (r Ray3) HitBox(b Box) (distance float64, ok bool) {
	enterX, leaveX := crossing(r.From.X, r.Dir.X, b.Min.X, b.Max.X)
	enterY, leaveY := crossing(r.From.Y, r.Dir.Y, b.Min.Y, b.Max.Y)
	enterZ, leaveZ := crossing(r.From.Z, r.Dir.Z, b.Min.Z, b.Max.Z)
	if enter := max(enterX, enterY, enterZ, 0); enter <= min(leaveX, leaveY, leaveZ) {
		return enter, true
	}
	return 0, false
}

// HitCapsule returns how far along the ray first meets c: 0 if it starts inside.
func (r Ray3) HitCapsule(c Capsule) (distance float64, ok bool) {
	// Seen along its axis, the capsule is a disc. The ray can first meet only the sphere that is level
	// with where it enters that disc.
	axis := c.B.Sub(c.A).Unit()
	flatten := func(v Vec3) Vec3 { return v.Sub(axis.Scale(v.Dot(axis))) }
	entry := r.From
	if dir := flatten(r.Dir); dir.Len() > touching {
		across, _ := Ray3{flatten(r.From.Sub(c.A)), dir.Unit()}.HitSphere(Sphere{Radius: c.Radius})
		entry = r.At(across / dir.Len())
	}
	return r.HitSphere(c.sphereNear(entry))
}
