//go:build tickwire_predict

package world

// Serves is described in serves.go.
const Serves = false
