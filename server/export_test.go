package server

// NewWithWatchInterval makes leases, checkpoints and samples quicker.
var NewWithWatchInterval = newServer

// Runs reports whether this very server runs a room.
func (s *Server) Runs(code string) bool { return s.directory.get(code) != nil }

// Knows reports whether the server at a URL is alive, as far as this one can tell.
func (s *Server) Knows(url string) bool { return s.isPeer(url) }

// RoomCount counts the rooms on this very server.
func (s *Server) RoomCount() int { return len(s.directory.all()) }

// LeastLoaded returns the URL of the server that the next room would go to.
func (s *Server) LeastLoaded() string { return s.mesh.Servers()[0].URL }

// SomeOthers returns the servers that a client would be told to ask if this one fails.
func (s *Server) SomeOthers() string { return s.someOthers() }

// Fault makes the server's own code panic on a room's goroutine, between two ticks.
func (r *Room) Fault() { r.post(func() { panic("a fault") }) }
