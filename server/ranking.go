package server

import (
	"cmp"
	"slices"
)

// A ranking keeps the few values of the highest rank, best first, and of equals the first.
type ranking[T any] struct {
	size   int
	values []T
	ranks  []int
}

func (r *ranking[T]) wants(rank int) bool { return len(r.ranks) < r.size || rank > r.ranks[r.size-1] }

func (r *ranking[T]) add(value T, rank int) {
	at, _ := slices.BinarySearchFunc(r.ranks, rank, func(other, rank int) int { return cmp.Or(rank-other, -1) })
	kept := min(len(r.ranks)+1, r.size)
	r.values, r.ranks = slices.Insert(r.values, at, value)[:kept], slices.Insert(r.ranks, at, rank)[:kept]
}
