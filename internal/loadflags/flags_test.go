package loadflags

import (
	"testing"
	"time"
)

func tidy(typed string) ([3]string, error) {
	f := Flags{URL: typed, Players: 1, Duration: time.Second, Rate: 1}
	folder, err := f.Tidy()
	return [3]string{f.URL, folder, f.Room}, err
}

func TestURLsAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string][3]string{
		" localhost:8080 ":                     {"http://localhost:8080"},
		"HTTPS://example.com/tanks/?room=ABCD": {"https://example.com", "tanks", "ABCD"},
		"ws://ada:secret@[::1]:9/":             {"http://[::1]:9"},
	} {
		if got, err := tidy(typed); err != nil || got != want {
			t.Errorf("%q gave %q, %v", typed, got, err)
		}
	}
	for _, typed := range []string{"", "arcade", ":8080", "ftp://example.com", "http://", "http://a b"} {
		if got, err := tidy(typed); err == nil {
			t.Errorf("%q gave %q", typed, got)
		}
	}
}

func FuzzTidy(f *testing.F) {
	f.Add("localhost:8080/tanks/?room=A")
	f.Fuzz(func(t *testing.T, typed string) {
		if once, err := tidy(typed); err == nil {
			if twice, err := tidy(once[0]); err != nil || twice[0] != once[0] {
				t.Errorf("%q gave %q, and then %q, %v", typed, once, twice, err)
			}
		}
	})
}
