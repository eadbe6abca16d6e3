// Package devlink is what `tickwire dev` says to the servers that it starts, and through them to pages.
//
// A server reads one Build from its standard input, and then Orders. So its program holds only Go,
// a saved page needs no linking, and a new server is ready to go before the old one is stopped.
// It stops when that input closes, which happens however `tickwire dev` ends.
package devlink

import "html"

// The paths of the inspector, of the script that dev builds add to pages, and of the socket that both listen to.
const (
	InspectorPath = "/tickwire/inspector/"
	ScriptPath    = "/tickwire/dev/page.js"
	SocketPath    = "/tickwire/dev/socket"
)

// ScriptTag returns what loads that script in one version of the page at a path.
func ScriptTag(page, version string) string {
	return `<script type="module" src="` + ScriptPath + `" data-tickwire-page="` + html.EscapeString(page) + `" data-version="` + version + `"></script>`
}

// Ready is the line that a server prints once it has its port and its host code is set up.
const Ready = "tickwire: ready"

// FaultStatus is the exit status of a server whose own code is at fault. It is that of a Go panic.
const FaultStatus = 2

// A Build is all that a server serves beside its Go code.
type Build struct {
	Files Folder
	Tools Folder // the script and the inspector's page
	// WebAssembly maps each game's name to the name of its build.
	WebAssembly map[string]string
	Status      Status
}

// An Order changes what a server does. The first one starts it.
type Order struct {
	Problem *Problem
	// Reloading is set while one server takes over from another, which is not worth logging.
	Reloading bool
}

// Status is what pages are told, as JSON.
type Status struct {
	// Build changes with anything that is served or run. It is empty while no server runs.
	Build   string          `json:"build"`
	Pages   map[string]Page `json:"pages"` // by path
	Problem *Problem        `json:"problem"`
}

// A Page is one page of a build.
type Page struct {
	Game    string `json:"game"`    // empty for a front page
	Rules   string `json:"rules"`   // the path of its WebAssembly
	Version string `json:"version"` // changes with all but that
}

// A Problem is something for the author to put right.
type Problem struct {
	Title  string `json:"title"`
	Detail string `json:"detail"`
}
