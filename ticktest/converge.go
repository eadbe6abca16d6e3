package ticktest

import (
	"fmt"
	"reflect"
	"time"

	"github.com/tickwire/tickwire/internal/rows"
	"github.com/tickwire/tickwire/internal/world"
)

// Converge lets time pass until what a client has been sent, and draws, is, field for field, what the
// server holds and that client may see. Nothing may keep changing meanwhile. If a minute is not
// enough, it fails the test with the first difference.
func (r *Room[I]) Converge(c *Client[I]) {
	r.t.Helper()
	const check = 100 * time.Millisecond
	var difference error
	for end := r.now + time.Minute; r.now < end; r.Run(check) {
		if difference = r.compare(c); difference == nil {
			return
		}
	}
	r.t.Fatalf("the client has not caught up with the server: %v", difference)
}

func (r *Room[I]) compare(c *Client[I]) error {
	truth, view := r.core.World(), c.player.View
	if !c.Stats().Connected {
		return fmt.Errorf("it is not connected (%w)", c.Err())
	}
	viewer := truth.Seat(view.Seat)
	for _, k := range truth.Game.Kinds {
		visible := 0
		for e := range truth.All(k).All {
			if !truth.Sees(viewer, e) {
				continue
			}
			visible++
			audience := e.Audience(view.Seat)
			want, got := e.Views[audience].Newest(), view.World.All(k).Find(e.ID)
			if k.Masked {
				want, _ = truth.LoadMasked(viewer, e, audience)
			}
			switch {
			case got == nil:
				return fmt.Errorf("it lacks %s %d", k.Name, e.ID)
			case got.Owner != e.Owner:
				return fmt.Errorf("it has %s %d owned by seat %d, not %d", k.Name, e.ID, got.Owner, e.Owner)
			case !got.Views[audience].Newest().Equal(want):
				return fmt.Errorf("it has %s %d as %+v, not %+v", k.Name, e.ID, show(e, view.Seat, got.Views[audience].Newest()), show(e, view.Seat, want))
			}
		}
		for _, e := range c.player.Shown[k.Index] {
			if confirmed := k.Type.New(); !e.PredictedBy(view.Seat) && view.Confirmed(e, confirmed) {
				if drawn, want := reflect.NewAt(k.Type.Go, e.Drawn).Elem(), reflect.NewAt(k.Type.Go, confirmed).Elem(); !reflect.DeepEqual(drawn.Interface(), want.Interface()) {
					return fmt.Errorf("it draws %s %d as %+v, not %+v", k.Name, e.ID, drawn, want)
				}
			}
		}
		if has, drawn := view.World.All(k).Len(), len(c.player.Shown[k.Index]); has != visible || drawn != visible {
			return fmt.Errorf("it has %d of kind %s and draws %d, not %d", has, k.Name, drawn, visible)
		}
	}
	return nil
}

func show(e *world.Entity, seat int, row rows.Row) any {
	value := reflect.New(e.Kind.Type.Go)
	e.Kind.Layouts[e.Audience(seat)].Store(value.UnsafePointer(), row, nil)
	return value.Elem()
}
