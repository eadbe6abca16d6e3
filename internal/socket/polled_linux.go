//go:build amd64 || arm64

package socket

import (
	"io"
	"net"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/tickwire/tickwire/internal/warm"
)

// A descriptor is a non-blocking TCP socket that Go's poller does not know, so that an arriving
// packet wakes nothing. Its calls cannot block, so they skip the scheduler too, and
// package unix, whose two more returns are each mispredicted after a system call.
type descriptor struct {
	fd      uintptr
	header  unix.Msghdr
	vector  unix.Iovec
	control struct {
		unix.Cmsghdr
		stamp unix.Timespec
	}
}

// polled takes over a connection. If it cannot, it returns nil and leaves the connection alone.
func polled(tcp *net.TCPConn) stream {
	fd := -1
	raw, err := tcp.SyscallConn()
	if err != nil || raw.Control(func(original uintptr) { fd, err = unix.FcntlInt(original, unix.F_DUPFD_CLOEXEC, 0) }) != nil || err != nil {
		return nil
	}
	if unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_TIMESTAMPNS, 1) != nil {
		_ = unix.Close(fd)
		return nil
	}
	_ = tcp.Close() // the copy keeps the socket open
	d := &descriptor{fd: uintptr(fd)}
	d.header = unix.Msghdr{Iov: &d.vector, Iovlen: 1, Control: (*byte)(unsafe.Pointer(&d.control))}
	return d
}

func (d *descriptor) read(buf []byte, now Moment) (int, time.Duration, error) {
	var n uintptr
	var errno unix.Errno
	if now.Rough {
		n, _, errno = syscall.RawSyscall6(unix.SYS_RECVFROM, d.fd, uintptr(unsafe.Pointer(&buf[0])), uintptr(len(buf)), unix.MSG_DONTWAIT, 0, 0)
	} else {
		d.vector, d.header.Controllen = unix.Iovec{Base: &buf[0], Len: uint64(len(buf))}, uint64(unsafe.Sizeof(d.control))
		n, _, errno = syscall.RawSyscall(unix.SYS_RECVMSG, d.fd, uintptr(unsafe.Pointer(&d.header)), unix.MSG_DONTWAIT)
	}
	switch {
	case errno == unix.EAGAIN || errno == unix.EINTR:
		return 0, 0, nil
	case errno != 0:
		return 0, 0, errno
	case n == 0:
		return 0, 0, io.EOF
	case now.Rough || d.header.Controllen == 0:
		return int(n), now.Now, nil
	}
	// A stamp far in the future means that the wall clock was set back.
	return int(n), now.Now + min(time.Duration(d.control.stamp.Nano()-now.wall), 10*time.Millisecond), nil
}

func (d *descriptor) write(data []byte) (int, error) {
	n, _, errno := syscall.RawSyscall6(unix.SYS_SENDTO, d.fd, uintptr(unsafe.Pointer(&data[0])), uintptr(len(data)),
		unix.MSG_DONTWAIT|unix.MSG_NOSIGNAL, 0, 0)
	switch errno {
	case 0:
		return int(n), nil
	case unix.EAGAIN, unix.EINTR:
		return 0, nil
	default:
		return 0, errno
	}
}

func (d *descriptor) idle() bool { return true }

func (d *descriptor) close() {
	_ = unix.Close(int(d.fd))
	d.fd = ^uintptr(0) // a layer above may close again, when the number is another socket's
}

func (d *descriptor) footprint(set *warm.Set) { warm.Add(set, &d.fd) }
