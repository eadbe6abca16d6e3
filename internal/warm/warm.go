// Package warm brings a room's memory back into the cache before its tick needs it.
//
// Between two ticks a room's data leaves the cache, and the tick then follows pointers from one
// miss to the next, which costs more than its work does. Reading the same addresses first, from a
// flat list, lets the misses overlap. The list may be out of date: that costs only speed.
package warm

import (
	"cmp"
	"slices"
	"unsafe"
)

const (
	line = 64
	// A longer slice is read in order, which the processor sees coming.
	longestSlice = 4 << 10
	// Any more would push the first out of the cache again.
	mostLines = 12288
)

// A Set is the cache lines to read.
type Set struct {
	lines []*byte
	sum   byte // or the compiler would drop the reads
}

// Clear empties the set.
func (s *Set) Clear() {
	clear(s.lines)
	s.lines = s.lines[:0]
}

// AddBytes adds size bytes at p.
func (s *Set) AddBytes(p unsafe.Pointer, size uintptr) {
	for at := uintptr(0); p != nil && at < size && len(s.lines) < mostLines; at += line - (uintptr(p)+at)%line {
		s.lines = append(s.lines, (*byte)(unsafe.Add(p, at)))
	}
}

// Add adds the value at p, which may be nil.
func Add[T any](s *Set, p *T) { s.AddBytes(unsafe.Pointer(p), unsafe.Sizeof(*p)) }

// AddSlice adds the elements of a slice, and the next if it has room for one.
func AddSlice[T any](s *Set, slice []T) {
	var element T
	size := uintptr(min(len(slice)+1, cap(slice))) * unsafe.Sizeof(element)
	s.AddBytes(unsafe.Pointer(unsafe.SliceData(slice)), min(size, longestSlice))
}

// Read reads every line. Nothing else may be writing to them.
func (s *Set) Read() {
	var sum byte
	for _, p := range s.lines {
		sum += *p
	}
	s.sum = sum
}

// Sort puts the lines in the order of their addresses, which memory serves fastest, and drops repeats.
func (s *Set) Sort() {
	number := func(p *byte) uintptr { return uintptr(unsafe.Pointer(p)) / line }
	slices.SortFunc(s.lines, func(a, b *byte) int { return cmp.Compare(number(a), number(b)) })
	s.lines = slices.CompactFunc(s.lines, func(a, b *byte) bool { return number(a) == number(b) })
}
