package accounts

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"
)

const (
	shortestPassword, longestPassword = 8, 256
	// hashPatience is how long a password waits for its turn.
	hashPatience = 8 * time.Second
	saltSize     = 16
	keySize      = 32
	costFormat   = "m=%d,t=%d,p=1"
)

// A cost is Argon2id's memory, in KiB, and its passes. Each hash states its own, so it can be raised.
type cost struct{ memory, passes uint32 }

var currentCost = cost{19 << 10, 2}

// A hasher keeps Argon2id to a share of the processors, so that sign-ins never starve the ticks.
type hasher struct {
	turns chan struct{}
	cost  cost
}

func newHasher() hasher {
	return hasher{make(chan struct{}, min(max(runtime.GOMAXPROCS(0)/4, 1), 4)), currentCost}
}

func (h hasher) derive(ctx context.Context, password string, salt []byte, c cost) ([]byte, error) {
	select {
	case h.turns <- struct{}{}:
		defer func() { <-h.turns }()
		return argon2.IDKey([]byte(norm.NFKC.String(password)), salt, c.passes, c.memory, 1, keySize), nil
	case <-time.After(hashPatience):
	case <-ctx.Done():
	}
	return nil, errBusy
}

func checkNewPassword(password string) error {
	if length := utf8.RuneCountInString(password); length < shortestPassword || length > longestPassword {
		return errBadPassword
	}
	return nil
}

// hash returns a string in the PHC format, which other systems can check too.
func (h hasher) hash(ctx context.Context, password string) (string, error) {
	salt := make([]byte, saltSize)
	_, _ = rand.Read(salt) // never fails
	key, err := h.derive(ctx, password, salt, h.cost)
	if err != nil {
		return "", err
	}
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=19$"+costFormat+"$%s$%s", h.cost.memory, h.cost.passes, encode(salt), encode(key)), nil
}

// matches takes as long for an account with no hash, or no account, as for a wrong password.
func (h hasher) matches(ctx context.Context, password, hash string) (bool, error) {
	if hash == "" {
		_, err := h.hash(ctx, password)
		return false, err
	}
	errDamaged := errors.New("a stored password hash is damaged")
	parts := strings.Split(hash, "$")
	if len(parts) != 6 || parts[1] != "argon2id" {
		return false, errDamaged
	}
	var c cost
	_, costErr := fmt.Sscanf(parts[3], costFormat, &c.memory, &c.passes)
	salt, saltErr := base64.RawStdEncoding.DecodeString(parts[4])
	want, keyErr := base64.RawStdEncoding.DecodeString(parts[5])
	if errors.Join(costErr, saltErr, keyErr) != nil || c.passes == 0 {
		return false, errDamaged
	}
	got, err := h.derive(ctx, password, salt, c)
	return err == nil && subtle.ConstantTimeCompare(got, want) == 1, err
}
