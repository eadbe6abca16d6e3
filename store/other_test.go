//go:build !unix

package store_test

import "os/exec"

func withoutRoot(string, ...*exec.Cmd) error { return nil }
