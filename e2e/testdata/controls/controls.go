// Package controls has no rules. Its page binds every device, for the browser tests to read.
package controls

import "github.com/tickwire/tickwire"

// Game is what makes this folder a project.
var Game = tickwire.Game[struct{}]{Name: "controls"}
