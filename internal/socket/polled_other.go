//go:build !linux || !(amd64 || arm64)

package socket

import "net"

func polled(*net.TCPConn) stream { return nil }
