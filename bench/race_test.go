//go:build linux && race

package main

// The race detector makes sync.Pool drop what it is given.
const raceDetector = true
