//go:build !tickwire_predict

package world

// Serves is false in the WebAssembly that only predicts, so that the compiler leaves out of every
// player's download what only a room's authority runs.
const Serves = true
