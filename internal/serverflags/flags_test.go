package serverflags

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func parse(t *testing.T, args ...string) Flags {
	t.Helper()
	var flags Flags
	if _, err := kong.Must(&flags).Parse(args); err != nil {
		t.Fatal(err)
	}
	return flags
}

func TestAddress(t *testing.T) {
	for _, c := range []struct {
		flags      Flags
		port, want string
	}{
		{Flags{}, "", "127.0.0.1:8080"},
		{Flags{LAN: true}, "", ":8080"},
		{Flags{}, "3000", ":3000"},
		{Flags{Addr: "127.0.0.1:0"}, "3000", "127.0.0.1:0"},
		{Flags{Addr: ":9000", LAN: true}, "", ":9000"},
		{Flags{}, "http", `PORT is "http"`},
		{Flags{Addr: "8080"}, "", "--addr takes HOST:PORT"},
		{Flags{Addr: "127.0.0.1:9000", LAN: true}, "", "--lan cannot be reached"},
	} {
		address, err := c.flags.address(c.port)
		got := address.String()
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%+v with PORT=%q: got %q, want %q", c.flags, c.port, got, c.want)
		}
	}
}

func TestTakenPortIsNamed(t *testing.T) {
	first, err := (&Flags{Addr: "127.0.0.1:0"}).Listen()
	if err != nil {
		t.Fatal(err)
	}
	defer first.Close()
	if _, err := (&Flags{Addr: first.Addr().String()}).Listen(); err == nil || !strings.Contains(err.Error(), "already in use: stop") {
		t.Errorf("second Listen: %v", err)
	}
}

func TestEveryFlagHasAVariableAndSurvivesEnv(t *testing.T) {
	t.Setenv("TICKWIRE_ADDR", ":1")
	t.Setenv("TICKWIRE_LAN", "true")
	t.Setenv("TICKWIRE_ALLOW_ORIGIN", "https://a.example,https://b.example")
	t.Setenv("TICKWIRE_WEBTRANSPORT", "off")
	t.Setenv("TICKWIRE_DATA", "here")
	t.Setenv("TICKWIRE_DATABASE", "postgres://ada:hunter2@here/games")
	for field := range reflect.TypeFor[Flags]().Fields() {
		if name := field.Tag.Get("env"); os.Getenv(name) == "" && field.Tag.Get("default") == "" {
			t.Setenv(name, "1")
		}
	}
	want := parse(t)
	for field, value := range reflect.ValueOf(want).Fields() {
		if value.IsZero() {
			t.Errorf("%s is not set by a variable above", field.Name)
		}
	}

	t.Setenv("TICKWIRE_ADDR", ":2")
	t.Setenv("TICKWIRE_LAN", "false")
	t.Setenv("TICKWIRE_ALLOW_ORIGIN", "https://c.example")
	t.Setenv("TICKWIRE_WEBTRANSPORT", "on")
	t.Setenv("TICKWIRE_DATA", "there")
	t.Setenv("TICKWIRE_DATABASE", "postgres://there/games")
	for _, variable := range want.Env() {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	if got := parse(t); !reflect.DeepEqual(got, want) {
		t.Errorf("%q parses into %+v, want %+v", want.Env(), got, want)
	}
}
