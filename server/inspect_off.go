//go:build !tickwire_dev

package server

func (*Server) addInspector() {}
