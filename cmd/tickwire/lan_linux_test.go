package main

import (
	"errors"
	"net/http"
	"os"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/tickwire/tickwire/internal/devlink"
)

// A server with --lan listens on every interface, so this runs where loopback is the only one.
func TestOtherDevicesPlayButCannotInspect(t *testing.T) {
	if os.Getenv("IN_OWN_NETWORK") == "" {
		runInOwnNetwork(t)
		return
	}
	addLoopbackAddress(t, []byte{192, 0, 2, 7})
	const here, there = "http://127.0.0.1:8080", "http://192.0.2.7:8080"

	dev := start(t, in(newProject(t), tickwire(t, "dev", "--lan"), "PORT="))
	dev.await("Open " + here + "/\nThe inspector is at " + here + devlink.InspectorPath + "\nOpen " + there + "/\n")
	dev.await("█") // of the QR code
	checkSite(t, there)
	for _, path := range []string{devlink.InspectorPath, devlink.InspectorPath + "api/rooms"} {
		get(t, here+path)
		request, err := http.NewRequest(http.MethodGet, there+path, nil)
		must(t, err)
		request.Host = "localhost" // so that only its address gives it away
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		if response.Body.Close(); response.StatusCode != http.StatusForbidden {
			t.Errorf("%s answers another device with %s", path, response.Status)
		}
	}
	must(t, dev.Process.Signal(os.Interrupt))
	dev.finish(0)
}

// runInOwnNetwork runs the calling test again, in a network namespace.
func runInOwnNetwork(t *testing.T) {
	output(t, program(t, "go", "list", "-deps", "../../launch/..."), 0) // fetches what is missing
	self, err := os.Executable()
	must(t, err)
	again := in(".", program(t, self, "-test.run=^"+t.Name()+"$"), "IN_OWN_NETWORK=1", "GOPROXY=off", "NO_PROXY=*")
	again.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	printed, err := again.CombinedOutput()
	switch {
	case again.Process == nil || again.ProcessState.ExitCode() == noNetwork:
		t.Skip("this system gives a test no network of its own:", err)
	case err != nil:
		t.Fatalf("%v:\n%s", err, printed)
	}
}

// noNetwork is the exit status of a test that got a namespace, but may not set it up.
const noNetwork = 77

// addLoopbackAddress brings the loopback interface up, with a second address.
func addLoopbackAddress(t *testing.T, address []byte) {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	must(t, err)
	defer unix.Close(socket)
	up, err1 := unix.NewIfreq("lo")
	alias, err2 := unix.NewIfreq("lo:1")
	must(t, errors.Join(err1, err2))
	up.SetUint16(unix.IFF_UP)
	must(t, alias.SetInet4Addr(address))
	err = errors.Join(unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, up), unix.IoctlIfreq(socket, unix.SIOCSIFADDR, alias))
	if errors.Is(err, unix.EPERM) {
		os.Exit(noNetwork)
	}
	must(t, err)
}
