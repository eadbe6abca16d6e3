package accounts

import (
	"net/http"
	"time"
)

// A Refusal is an error that the player should read. It never quotes what they sent.
type Refusal struct {
	Status     int           `json:"-"`
	RetryAfter time.Duration `json:"-"`
	Reason     string        `json:"reason"`
	Message    string        `json:"message"`
}

func (r *Refusal) Error() string { return r.Message }

// Refuse returns a Refusal with an HTTP status.
func Refuse(status int, reason, message string) *Refusal {
	return &Refusal{Status: status, Reason: reason, Message: message}
}

// ErrSignedOut refuses what needs a session.
var ErrSignedOut = Refuse(http.StatusUnauthorized, "signed-out", "you are not signed in")

var (
	errBadName       = Refuse(http.StatusBadRequest, "bad-name", "a name takes 2 to 24 letters or digits, with any spaces, hyphens, underscores, dots or apostrophes")
	errNameTaken     = Refuse(http.StatusConflict, "name-taken", "that name is taken")
	errBadPassword   = Refuse(http.StatusBadRequest, "bad-password", "a password takes 8 to 256 characters")
	errWrongLogin    = Refuse(http.StatusForbidden, "wrong-password", "the name or the password is wrong")
	errWrongPassword = Refuse(http.StatusForbidden, "wrong-password", "the password is wrong")
	errRegistered    = Refuse(http.StatusConflict, "already-registered", "sign out before you register again")
	errBusy          = Refuse(http.StatusServiceUnavailable, "busy", "too many people are signing in; try again shortly")
)
