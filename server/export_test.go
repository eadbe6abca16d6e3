package server

// NewWithWatchInterval lets a test reach the watchdog's limit in less than five seconds.
var NewWithWatchInterval = newServer
