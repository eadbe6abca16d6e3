//go:build linux

package main

import (
	"net"
	"net/http"
	"time"
	"unsafe"

	"github.com/gobwas/ws"
	"golang.org/x/sys/unix"
)

// newFloor returns the least that any server must do: one goroutine that reads each socket once a
// tick and writes it 60 bytes, by raw calls on descriptors that no poller knows.
func newFloor() http.Handler {
	joined := make(chan uintptr, 4096)
	go func() {
		payload := make([]byte, 60)
		payload[0] = 1 // as a snapshot starts
		frame, buf := ws.MustCompileFrame(ws.NewBinaryFrame(payload)), make([]byte, 4096)
		var sockets []uintptr
		for range time.Tick(time.Second / 30) {
			for range len(joined) {
				sockets = append(sockets, <-joined)
			}
			for _, fd := range sockets { // a failure shows as a client that gets no snapshots
				_, _, _ = unix.RawSyscall6(unix.SYS_RECVFROM, fd, uintptr(unsafe.Pointer(&buf[0])), uintptr(len(buf)), 0, 0, 0)
				_, _, _ = unix.RawSyscall6(unix.SYS_SENDTO, fd, uintptr(unsafe.Pointer(&frame[0])), uintptr(len(frame)), unix.MSG_NOSIGNAL, 0, 0)
			}
		}
	}()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		conn, _, _, err := ws.UpgradeHTTP(r, w)
		if err != nil {
			return
		}
		defer conn.Close()
		if raw, err := conn.(*net.TCPConn).SyscallConn(); err == nil {
			_ = raw.Control(func(fd uintptr) {
				if copied, err := unix.Dup(int(fd)); err == nil {
					joined <- uintptr(copied)
				}
			})
		}
	})
}
