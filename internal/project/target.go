package project

// noFusion stops the compiler from fusing x*y+z into one instruction. That rounds once where
// WebAssembly rounds twice, and a server that did it would drift from its clients' predictions.
const noFusion = "-d=fmahash=qn"

// target is a machine to compile for.
type target struct {
	os, arch   string
	amd64Level string
}

var browserTarget = target{os: "wasip1", arch: "wasm"}

func (t target) env() []string {
	return []string{"GOOS=" + t.os, "GOARCH=" + t.arch, "GOAMD64=" + t.amd64Level, "CGO_ENABLED=0"}
}

// fuses errs towards yes: the flag is harmless, except that it needs its own copy of every package in
// Go's build cache.
func (t target) fuses() bool {
	switch t.arch {
	case "wasm", "386":
		return false
	case "amd64":
		return t.amd64Level >= "v3"
	default:
		return true
	}
}

func (t target) buildFlags() []string {
	// Without a version-control stamp, a commit that leaves the rules alone keeps their hash.
	flags := []string{"-buildvcs=false", "-ldflags=-s -w"}
	if t.fuses() {
		flags = append(flags, "-gcflags=all="+noFusion)
	}
	return flags
}

func (t target) executable(name string) string {
	if t.os == "windows" {
		return name + ".exe"
	}
	return name
}
