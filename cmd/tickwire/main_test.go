//go:build unix

package main

import (
	"cmp"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/tickwire/tickwire/internal/devlink"
)

const anyPort = "--addr=127.0.0.1:0"

func checkSite(t *testing.T, url string) {
	t.Helper()
	wantText(t, get(t, url+"/healthz"), "ok")
	wantText(t, get(t, url+"/"), "Dots")
	wantText(t, get(t, url+"/hello"), "from the host")
	wantText(t, get(t, url+"/dots"), `data-game="dots"`) // by which links to replays find the page
	assets := regexp.MustCompile(`/assets/[^"]+`).FindAllString(get(t, url+"/dots"), -1)
	if len(assets) < 3 {
		t.Fatalf("the page names %q, want its two builds of WebAssembly and its scripts", assets)
	}
	wantText(t, get(t, url+assets[0]), "\x00asm")
	wantText(t, get(t, url+assets[1]), "\x00asm")
	scripts := ""
	for _, script := range assets[2:] {
		scripts += get(t, url+script)
	}
	wantText(t, scripts, "WebAssembly")
}

func checkDevTools(t *testing.T, url string, want bool) {
	t.Helper()
	for _, path := range []string{devlink.InspectorPath, devlink.InspectorPath + "api/rooms", devlink.ScriptPath, devlink.SocketPath} {
		response, err := http.Get(url + path)
		must(t, err)
		if response.Body.Close(); (response.StatusCode != http.StatusNotFound) != want {
			t.Errorf("with dev tools %v, %s answers %s", want, path, response.Status)
		}
	}
	downloads := get(t, url+"/dots")
	for _, asset := range regexp.MustCompile(`/assets/[^"]+`).FindAllString(downloads, -1) {
		downloads += get(t, url+asset)
	}
	// The page's script, a function in the WebAssembly, and a part of the SDK that this page does not import.
	for text, want := range map[string]bool{devlink.ScriptPath: want, "missOf": want, "getGamepads": false} {
		if strings.Contains(downloads, text) != want {
			t.Errorf("want %q in the downloads to be %v", text, want)
		}
	}
}

// downloadSize returns the kilobytes that a build reported.
func downloadSize(t *testing.T, progress string) int {
	t.Helper()
	found := regexp.MustCompile(`dots: (\d+) kB of WebAssembly with Brotli`).FindStringSubmatch(progress)
	if found == nil {
		t.Fatalf("no size in:\n%s", progress)
	}
	size, err := strconv.Atoi(found[1])
	must(t, err)
	return size
}

// The subtests share a project, and so its cache.
func TestProjectInItsOwnModule(t *testing.T) {
	dir := newProject(t)
	goMod, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	must(t, err)

	t.Run("an interrupt stops a build", func(t *testing.T) {
		build := start(t, tickwire(t, "build", "-o", filepath.Join(dir, "server"), dir))
		build.await("Compiling dots")
		must(t, build.Process.Signal(os.Interrupt))
		build.finish(130)
		if _, err := os.Stat(filepath.Join(dir, "server")); err == nil {
			t.Error("it left a server")
		}
	})

	var smallest int
	t.Run("build and dev run at once", func(t *testing.T) {
		binary := filepath.Join(t.TempDir(), "new folder", "server")
		// Not the test binary, whose race detector makes the best Brotli take a minute.
		build := start(t, program(t, "go", "run", ".", "build", "-o", binary, dir))
		build.await("Checking the rules")
		dev := start(t, tickwire(t, "dev", dir, anyPort))
		smallest = downloadSize(t, build.finish(0))
		url := dev.url()
		checkSite(t, url)
		checkDevTools(t, url, true)
		must(t, dev.Process.Signal(os.Interrupt))
		wantText(t, dev.finish(0), "shutting down")

		alone := program(t, binary)
		alone.Dir, alone.Env = t.TempDir(), []string{"TICKWIRE_ADDR=127.0.0.1:0"}
		server := start(t, alone)
		url = server.url()
		checkSite(t, url)
		checkDevTools(t, url, false)
		must(t, server.Process.Signal(syscall.SIGTERM))
		server.finish(0)
	})

	t.Run("only --quick gives up the best compression", func(t *testing.T) {
		build := start(t, program(t, "go", "run", ".", "build", "--quick", "-o", filepath.Join(t.TempDir(), "server"), dir))
		if quick := downloadSize(t, build.finish(0)); smallest > quick*4/5 {
			t.Errorf("the download is %d kB, and %d kB with --quick", smallest, quick)
		}
	})

	t.Run("dev exits with the server's status", func(t *testing.T) {
		t.Setenv("HOST_EXITS", "1")
		start(t, tickwire(t, "dev", dir, anyPort)).finish(7)
	})

	t.Run("killing dev or go run ends the server", func(t *testing.T) {
		for _, cmd := range []*exec.Cmd{tickwire(t, "dev", dir, anyPort), program(t, "go", "run", ".", "dev", dir, anyPort)} {
			dev := start(t, cmd)
			connection, err := net.Dial("tcp", strings.TrimPrefix(dev.url(), "http://"))
			must(t, err)
			must(t, dev.Process.Kill())
			dev.finish(-1)
			_, _ = io.Copy(io.Discard, connection) // until the server hangs up
			connection.Close()
			if again, err := net.Dial("tcp", connection.RemoteAddr().String()); err == nil {
				again.Close()
				t.Error("the server still listens")
			}
		}
	})

	if after, err := os.ReadFile(filepath.Join(dir, "go.mod")); err != nil || string(after) != string(goMod) {
		t.Errorf("go.mod became %q, %v", after, err)
	}
}

func TestMistakesInTheRules(t *testing.T) {
	dir := newProject(t)
	rules, err := os.ReadFile(filepath.Join(dir, "dots/dots.go"))
	must(t, err)
	write(t, dir, "scores/scores.go", "package scores\n\nimport _ \"database/sql\"\n")

	for _, c := range []struct{ old, new, want string }{
		{"`net:\"min=-1,max=1\"`", "", "Input.X"},
		{"int8", "int9", "undefined: int9"},
		{"type Input", "import _ \"example.com/games/scores\"\ntype Input",
			"(example.com/games/dots -> example.com/games/scores -> database/sql): that code belongs in host/"},
	} {
		write(t, dir, "dots/dots.go", strings.Replace(string(rules), c.old, c.new, 1))
		wantText(t, start(t, tickwire(t, "types", dir)).finish(1), c.want)
	}
}

func TestMistakesInTheSetupGetOneLine(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer taken.Close()

	empty, withPackages, onlyGo := t.TempDir(), newProject(t), t.TempDir()
	write(t, withPackages, "package.json", `{"dependencies": {"phaser": "4"}}`)
	goCommand, err := exec.LookPath("go")
	must(t, err)
	must(t, os.Symlink(goCommand, filepath.Join(onlyGo, "go")))

	for want, c := range map[string]struct{ dir, addr, path string }{
		"already in use":            {dir: withPackages, addr: "--addr=" + taken.Addr().String()},
		"there is no folder":        {dir: filepath.Join(empty, "gone")},
		"is not in a Go module":     {dir: empty},
		"no game in":                {dir: "."},
		"go command is not on PATH": {dir: withPackages, path: empty},
		"npm is not on PATH":        {dir: withPackages, path: onlyGo},
	} {
		cmd := tickwire(t, "dev", c.dir, cmp.Or(c.addr, anyPort))
		cmd.Env = append(cmd.Env, "PATH="+cmp.Or(c.path, os.Getenv("PATH")))
		wantOneLine(t, start(t, cmd).finish(1), want)
	}
}
