//go:build unix

package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// patience bounds a command that hangs. With an empty build cache, a good one takes minutes.
const patience = 8 * time.Minute

// TestMain lets the test binary stand in for the command.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_TICKWIRE") != "" {
		main()
	}
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
}

// newProject copies testdata/project to a path with a space, as a module that requires only Tickwire.
func newProject(t *testing.T) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "my games")
	must(t, os.CopyFS(dir, os.DirFS("testdata/project")))
	repository, err := filepath.Abs("../..")
	must(t, err)
	const module = "github.com/tickwire/tickwire"
	write(t, dir, "go.mod", fmt.Sprintf("module example.com/games\n\ngo 1.26.0\n\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", module, repository))
	return dir
}

func program(t *testing.T, name string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.WaitDelay = time.Second
	return cmd
}

func tickwire(t *testing.T, args ...string) *exec.Cmd {
	self, err := os.Executable()
	must(t, err)
	cmd := program(t, self, args...)
	cmd.Env = append(os.Environ(), "RUN_AS_TICKWIRE=1", "GORACE=atexit_sleep_ms=0")
	return cmd
}

// running is a started command. Its output ends only when it and its children have all exited.
type running struct {
	*exec.Cmd
	t      *testing.T
	output *bufio.Reader
	seen   string
}

func start(t *testing.T, cmd *exec.Cmd) *running {
	t.Helper()
	reader, writer, err := os.Pipe()
	must(t, err)
	defer writer.Close()
	must(t, reader.SetDeadline(time.Now().Add(patience)))
	cmd.Stdout, cmd.Stderr = writer, writer
	must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Wait()
		reader.Close()
	})
	return &running{Cmd: cmd, t: t, output: bufio.NewReader(reader)}
}

// await reads until the output ends with text.
func (r *running) await(text string) {
	r.t.Helper()
	for !strings.HasSuffix(r.seen, text) {
		next, _, err := r.output.ReadRune()
		if err != nil {
			r.t.Fatalf("%v before %q in:\n%s", err, text, r.seen)
		}
		r.seen += string(next)
	}
}

// url returns the address that a server prints, without its last slash.
func (r *running) url() string {
	r.t.Helper()
	r.await("Open ")
	from := len(r.seen)
	r.await("/\n")
	return r.seen[from : len(r.seen)-2]
}

// finish waits for the command and its children, checks its status, and returns all that they printed.
func (r *running) finish(status int) string {
	r.t.Helper()
	rest, err := io.ReadAll(r.output)
	must(r.t, err)
	r.seen += string(rest)
	if err := r.Wait(); r.ProcessState.ExitCode() != status {
		r.t.Fatalf("ended with %v, want status %d:\n%s", err, status, r.seen)
	}
	return r.seen
}

func get(t *testing.T, url string) string {
	t.Helper()
	response, err := (&http.Client{Timeout: time.Minute}).Get(url)
	must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("GET %s: %s, %v", url, response.Status, err)
	}
	return string(body)
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("no %q in:\n%.2000s", want, got)
	}
}

// output runs a command to its end, checks its status, and returns its standard output alone.
func output(t *testing.T, cmd *exec.Cmd, status int) string {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != status {
		t.Fatalf("%s ended with %v, want status %d:\n%s%s", cmd, err, status, &stderr, &stdout)
	}
	return stdout.String()
}

// in sets a command's folder, and adds to its environment.
func in(dir string, cmd *exec.Cmd, env ...string) *exec.Cmd {
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	return cmd
}

func readText(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(text)
}

func wantOneLine(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) || strings.Count(got, "\n") != 1 {
		t.Errorf("want one line with %q, got:\n%s", want, got)
	}
}
