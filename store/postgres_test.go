package store_test

import (
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// stopPostgres is set once a test has started the server that they all share.
var stopPostgres = func() {}

func TestMain(m *testing.M) {
	defer func() { stopPostgres() }()
	m.Run()
}

// findPostgres returns the folder of the server's programs, which Debian keeps off the PATH.
func findPostgres() string {
	if path, err := exec.LookPath("initdb"); err == nil {
		return filepath.Dir(path)
	}
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(found) > 0 {
		return filepath.Dir(slices.Max(found))
	}
	return ""
}

func postgresURL(folder, database string) string {
	return "postgres://tickwire@/" + database + "?port=5432&sslmode=disable&host=" + url.QueryEscape(folder)
}

// startPostgres returns a private folder with the server's socket in it. The server has no TCP port.
var startPostgres = sync.OnceValues(func() (folder string, err error) {
	if folder, err = os.MkdirTemp("", "pg"); err != nil {
		return "", err
	}
	stopPostgres = func() { os.RemoveAll(folder) }
	data := filepath.Join(folder, "data")
	create := exec.Command(filepath.Join(findPostgres(), "initdb"), "-D", data, "-U", "tickwire", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
	serve := exec.Command(filepath.Join(findPostgres(), "postgres"), "-D", data, "-k", folder, "-p", "5432", "-h", "", "-F")
	create.Dir, serve.Dir = folder, folder
	if err := withoutRoot(folder, create, serve); err != nil {
		return "", err
	}
	if output, err := create.CombinedOutput(); err != nil {
		return "", fmt.Errorf("initdb: %w\n%s", err, output)
	}
	if err := serve.Start(); err != nil {
		return "", err
	}
	stopPostgres = func() {
		_ = errors.Join(serve.Process.Signal(os.Interrupt), serve.Wait(), os.RemoveAll(folder))
	}
	db, err := sql.Open("pgx", postgresURL(folder, "postgres"))
	if err != nil {
		return "", err
	}
	defer db.Close()
	for deadline := time.Now().Add(time.Minute); db.Ping() != nil && time.Now().Before(deadline); {
		time.Sleep(50 * time.Millisecond)
	}
	return folder, db.Ping()
})

func newPostgresDatabase(t testing.TB) string {
	if findPostgres() == "" {
		const remedy = "install PostgreSQL (Debian: apt-get install postgresql), or put its initdb on the PATH"
		if os.Getenv("CI") == "true" {
			t.Fatal(remedy)
		}
		t.Skip(remedy)
	}
	folder, err := startPostgres()
	must(t, err)
	db, err := sql.Open("pgx", postgresURL(folder, "postgres"))
	must(t, err)
	defer db.Close()
	name := "test_" + strings.ToLower(rand.Text())
	must(t, errorOf(db.Exec("CREATE DATABASE "+name)))
	return postgresURL(folder, name)
}
