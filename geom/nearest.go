package geom

import "iter"

// A Hit is one of a sequence's pairs, and how far away it is.
type Hit[K, T any] struct {
	Key      K
	Value    T
	Distance float64
}

// Nearest returns the pair that measure puts nearest, and under limit: the entity that a shot stops at,
// say, out of Kind.Seen. measure returns false for a miss, as a ray's methods do. Of equals, the first
// wins. With no hit, the result's Distance is limit.
func Nearest[K, T any](pairs iter.Seq2[K, T], limit float64, measure func(K, T) (float64, bool)) (hit Hit[K, T], ok bool) {
	// Small enough to inline, which keeps the closures off the heap.
	hit.Distance = limit
	pairs(func(key K, value T) bool {
		if distance, met := measure(key, value); met && distance < hit.Distance {
			hit, ok = Hit[K, T]{key, value, distance}, true
		}
		return true
	})
	return
}
