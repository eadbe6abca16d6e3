package world

import "slices"

// A List holds entities in order of id, which is their order of creation on every machine.
// Removal leaves a gap until the next tidy, so a list may be changed while it is being walked.
type List struct {
	ids      []ID
	entities []*Entity
	gaps     int
	untidy   bool
}

// Len returns the number of entities.
func (l *List) Len() int { return len(l.ids) - l.gaps }

// All yields the entities that are in the list when it starts and still there at their turn.
func (l *List) All(yield func(*Entity) bool) {
	if len(l.ids) == 0 {
		return
	}
	for i, last := 0, l.ids[len(l.ids)-1]; i < len(l.ids) && l.ids[i] <= last; i++ {
		id := l.ids[i]
		if e := l.entities[i]; e != nil && !yield(e) {
			return
		}
		for l.ids[i] != id { // an older entity has been put in front
			i++
		}
	}
}

// First returns the oldest entity, or nil.
func (l *List) First() *Entity {
	for _, e := range l.entities {
		if e != nil {
			return e
		}
	}
	return nil
}

// Find returns the entity with an id, or nil.
func (l *List) Find(id ID) *Entity {
	if i, found := slices.BinarySearch(l.ids, id); found {
		return l.entities[i]
	}
	return nil
}

func (l *List) add(e *Entity) {
	i, found := slices.BinarySearch(l.ids, e.ID)
	if found {
		l.entities[i] = e
		l.gaps--
		return
	}
	l.ids, l.entities = slices.Insert(l.ids, i, e.ID), slices.Insert(l.entities, i, e)
}

func (l *List) remove(e *Entity) {
	i, _ := slices.BinarySearch(l.ids, e.ID)
	l.entities[i] = nil
	l.gaps++
}

// tidy closes the gaps once they are a fair share of the list, which keeps removal cheap.
func (l *List) tidy() {
	if l.untidy = false; l.gaps*4 < len(l.ids) {
		return
	}
	kept := 0
	for i, e := range l.entities {
		if e != nil {
			l.ids[kept], l.entities[kept] = l.ids[i], e
			kept++
		}
	}
	l.ids, l.entities, l.gaps = l.ids[:kept], l.entities[:kept], 0
}
