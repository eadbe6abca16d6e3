//go:build !linux || !(amd64 || arm64)

package socket

import "net"

func polled(net.Conn) stream { return nil }
