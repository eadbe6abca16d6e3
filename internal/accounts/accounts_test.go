package accounts

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tickwire/tickwire/store"
	"github.com/tickwire/tickwire/store/sqlite"
)

const password = "correct horse"

// newService has cheap hashes, and a clock that moves only when the test moves it.
func newService(t *testing.T, perAddress int) (*Service, *time.Time) {
	db, err := sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "accounts.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	s, err := New(t.Context(), db, perAddress)
	if err != nil {
		t.Fatal(err)
	}
	now := time.Now()
	s.hasher.cost, s.now = cost{8, 1}, func() time.Time { return now }
	return s, &now
}

func wantReason[T any](t *testing.T, want string) func(T, error) {
	return func(_ T, err error) {
		t.Helper()
		if refusal, ok := errors.AsType[*Refusal](err); ok && refusal.Reason != want || !ok && (err != nil || want != "") {
			t.Fatalf("got %v, want %q", err, want)
		}
	}
}

func TestNamesAreTheSameInEveryCaseAndForm(t *testing.T) {
	logins := map[string]bool{}
	for _, same := range [][]string{
		{"Zoë", "ZOE\u0308", " ｚｏë "}, {"Zoe"}, {"Straße", "STRASSE", "ſtraẞe"}, {"ΟΔΥΣΣΕΥΣ", "οδυσσευς", "οδυσσευσ"},
		{"Ada L", "ada\u00a0 l", "𝐀𝐝𝐚 ⓛ"}, {"한글", "\u1112\u1161\u11ab\u1100\u1173\u11af"}, {"हिन्दी"}, {"ليلى"}, {"O'Neil-2_x."},
	} {
		_, first, _ := parseName(same[0])
		for _, name := range same {
			if _, login, err := parseName(name); err != nil || login != first || logins[login] {
				t.Errorf("%q gives %q, %v; want %q, and that to be new", name, login, err, first)
			}
		}
		logins[first] = true
	}
	for _, bad := range []string{
		"", "a", "--", strings.Repeat("a", 25), "Ada\u200b", "A\u200dda", "Ada\ufe0f", "\u202eadA", "\u3164\u3164", "Ada\x00", "Ada\xff",
		"Ada\nL", "user:7", "<Ada>", "Ad" + strings.Repeat("\u0301", 9),
	} {
		if name, _, err := parseName(bad); err == nil {
			t.Errorf("%q is accepted, as %q", bad, name)
		}
	}
}

func TestAHashStatesItsCostAndHasItsOwnSalt(t *testing.T) {
	h, ctx := newHasher(), t.Context()
	first, _ := h.hash(ctx, "pässword")
	second, _ := h.hash(ctx, "pässword")
	if !strings.HasPrefix(first, "$argon2id$v=19$m=19456,t=2,p=1$") || first == second {
		t.Errorf("the hashes are %q and %q", first, second)
	}
	h.cost = cost{8, 1}
	for typed, want := range map[string]bool{"pa\u0308ssword": true, "password": false} {
		if got, err := h.matches(ctx, typed, first); got != want || err != nil {
			t.Errorf("%q: %v, %v", typed, got, err)
		}
	}
	for _, damaged := range []string{"plain", "$argon2id$v=19$m=8,t=0,p=1$AAAA$AAAA", "$argon2id$v=19$m=8,t=1,p=1$AAAA$"} {
		if got, _ := h.matches(ctx, "", damaged); got {
			t.Errorf("%q matches", damaged)
		}
	}
}

func TestAHashWaitsForItsTurnAndThenGivesUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHasher()
		for h.cost = (cost{8, 1}); len(h.turns) < cap(h.turns); {
			h.turns <- struct{}{}
		}
		wantReason[string](t, "busy")(h.hash(context.Background(), password))
		time.AfterFunc(hashPatience/2, func() { <-h.turns })
		wantReason[string](t, "")(h.hash(context.Background(), password))
	})
}

func TestOnePupilsGuessesLockOutNeitherTheClassNorTheOwner(t *testing.T) {
	s, now := newService(t, 256)
	ctx, school, home := t.Context(), Caller{Address: "school"}, Caller{Address: "home"}
	admitted, wrong, refused := wantReason[Caller](t, ""), wantReason[Caller](t, "wrong-password"), wantReason[Caller](t, "too-many-attempts")
	admitted(s.Register(ctx, home, "Teacher", password))
	for range 8 {
		wrong(s.SignIn(ctx, school, "teacher", "guess"))
	}
	for range 600 {
		refused(s.SignIn(ctx, school, "TEACHER", password))
	}
	admitted(s.SignIn(ctx, home, "Teacher", password))
	for pupil := range 35 {
		name := fmt.Sprint("Pupil ", pupil)
		admitted(s.Register(ctx, school, name, password))
		for range 3 {
			wrong(s.SignIn(ctx, school, name, "typo"))
		}
		admitted(s.SignIn(ctx, school, name, password))
	}
	*now = now.Add(time.Minute)
	admitted(s.SignIn(ctx, school, "Teacher", password))
}

func TestAttemptsAreLimitedForEachNameAndEachAddress(t *testing.T) {
	s, _ := newService(t, 2)
	ctx, wrong, refused := t.Context(), wantReason[Caller](t, "wrong-password"), wantReason[Caller](t, "too-many-attempts")
	for address := range 100 {
		wrong(s.SignIn(ctx, Caller{Address: fmt.Sprint(address)}, "Ada", "guess"))
	}
	refused(s.SignIn(ctx, Caller{Address: "another"}, "Ada", "guess"))
	for name := range 4 {
		wrong(s.SignIn(ctx, Caller{}, fmt.Sprint("Name", name), "guess"))
		wantReason[Caller](t, "")(s.Welcome(ctx, Caller{}))
	}
	refused(s.SignIn(ctx, Caller{}, "Another", "guess"))
	refused(s.Register(ctx, Caller{}, "Another", password))
	refused(s.Welcome(ctx, Caller{}))
}

func TestATicketIsGoodForOneGameOneDatabaseAndTwoMinutes(t *testing.T) {
	s, now := newService(t, -1)
	other, _ := newService(t, -1)
	text := s.IssueTicket(store.Account{ID: "a", Name: "Ada", Login: "ada"}, "tanks")
	sibling, _ := New(t.Context(), s.store, -1)
	if ticket, err := sibling.CheckTicket(text, "tanks"); err != nil || ticket.Account != "a" || ticket.Name != "Ada" {
		t.Errorf("another server of the same database reads %+v, %v", ticket, err)
	}
	refuses := func(by *Service, text, game, want string) {
		if ticket, err := by.CheckTicket(text, game); err == nil || !strings.Contains(err.Error(), want) || ticket != (Ticket{}) {
			t.Errorf("got %+v, %v; want %q", ticket, err, want)
		}
	}
	refuses(other, text, "tanks", "not from this")
	refuses(s, "x"+text[1:], "tanks", "not from this")
	refuses(s, ".", "tanks", "not from this")
	refuses(s, text, "gems", "another game")
	*now = now.Add(ticketLife + time.Second)
	refuses(s, text, "tanks", "expired")
}
