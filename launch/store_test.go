//go:build unix

package launch

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickwire/tickwire/internal/serverflags"
)

func TestTheDataFolderIsPrivateAndIgnoredByGit(t *testing.T) {
	t.Chdir(t.TempDir())
	db, err := openStore(t.Context(), &serverflags.Flags{})
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.Secret(t.Context()); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"", "tickwire.db", "tickwire.db-wal"} {
		if info, err := os.Stat(filepath.Join(serverflags.DefaultData, name)); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%q: %v, %v", name, info, err)
		}
	}
	if ignored, _ := os.ReadFile(filepath.Join(serverflags.DefaultData, ".gitignore")); string(ignored) != "*\n" {
		t.Errorf(".gitignore holds %q", ignored)
	}
}

func TestMistakesInTheStoreFlagsAreNamedWithoutThePassword(t *testing.T) {
	damaged := t.TempDir()
	file := filepath.Join(damaged, "tickwire.db")
	if err := os.WriteFile(file, []byte(strings.Repeat("something else", 100)), 0o600); err != nil {
		t.Fatal(err)
	}
	for want, flags := range map[string]serverflags.Flags{
		"is not a folder; choose another folder with --data": {Data: file},
		"not a database":             {Data: damaged},
		"write it like postgres://":  {Database: "postgres://ada:hunter2/@@:x"},
		"opening PostgreSQL: failed": {Database: "postgres://ada:hunter2@/games?host=" + t.TempDir()},
	} {
		_, err := openStore(t.Context(), &flags)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
