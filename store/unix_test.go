//go:build unix

package store_test

import (
	"os"
	"os/exec"
	"os/user"
	"strconv"
	"syscall"
)

// withoutRoot gives a folder and some commands to "nobody" if the tests run as root, which PostgreSQL refuses.
func withoutRoot(folder string, commands ...*exec.Cmd) error {
	if os.Geteuid() != 0 {
		return nil
	}
	nobody, err := user.Lookup("nobody")
	if err != nil {
		return err
	}
	uid, _ := strconv.Atoi(nobody.Uid) // both are numbers on Unix
	gid, _ := strconv.Atoi(nobody.Gid)
	for _, command := range commands {
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}
	}
	return os.Chown(folder, uid, gid)
}
