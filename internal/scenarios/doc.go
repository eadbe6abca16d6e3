// Package scenarios tests the whole engine through its public API, on a manual clock: each test
// is something that goes wrong in multiplayer games, and its right outcome.
package scenarios
