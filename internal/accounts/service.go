// Package accounts decides who a player is: guests, names, passwords, sessions and tickets.
//
// An error that is a [*Refusal] is for the player to read. Any other is the database's.
package accounts

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"time"

	"github.com/tickwire/tickwire/store"
)

// A Service is safe for concurrent use.
type Service struct {
	store  store.Store
	secret string
	hasher hasher
	limits limits
	now    func() time.Time
}

// New returns a service that expects up to perAddress players behind one address; negative, any number.
func New(ctx context.Context, db store.Store, perAddress int) (*Service, error) {
	secret, err := db.Secret(ctx)
	return &Service{store: db, secret: secret, hasher: newHasher(), limits: newLimits(perAddress), now: time.Now}, err
}

// A Caller is whoever made a request.
type Caller struct {
	Address string
	// Account is zero, and Token empty, for someone who has no session.
	Account store.Account
	Token   string
}

// digest is all that the database knows of a token, so a copy of the database opens no session.
func digest(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

// Recognize finds the session of a token, which may be empty or stale.
func (s *Service) Recognize(ctx context.Context, address, token string) (Caller, error) {
	if token == "" {
		return Caller{Address: address}, nil
	}
	account, err := s.store.UseSession(ctx, digest(token), s.now())
	if errors.Is(err, store.ErrNotFound) {
		return Caller{Address: address}, nil
	}
	return Caller{address, account, token}, err
}

func (s *Service) openSession(ctx context.Context, c Caller, account store.Account) (Caller, error) {
	token := rand.Text()
	return Caller{c.Address, account, token}, explain(s.store.OpenSession(ctx, digest(token), account, s.now()))
}

func explain(err error) error {
	switch {
	case errors.Is(err, store.ErrTaken):
		return errNameTaken
	case errors.Is(err, store.ErrNotFound): // another request has changed or deleted the account
		return ErrSignedOut
	}
	return err
}

// Welcome makes a guest of a caller who has no account.
func (s *Service) Welcome(ctx context.Context, c Caller) (Caller, error) {
	if c.Account.ID != "" {
		return c, nil
	}
	if err := s.limits.guests.take(c.Address, s.now()); err != nil {
		return c, err
	}
	guest := store.Account{ID: rand.Text(), Name: guestName()}
	if err := s.store.CreateAccount(ctx, guest, s.now()); err != nil {
		return c, err
	}
	return s.openSession(ctx, c, guest)
}

// claim turns a guest into the wanted account, scores and all, or creates it for anyone else.
func (s *Service) claim(ctx context.Context, c Caller, wanted store.Account) (store.Account, error) {
	if c.Account.ID != "" && c.Account.Login == "" {
		wanted.ID = c.Account.ID
		return wanted, s.store.UpdateAccount(ctx, c.Account, wanted)
	}
	wanted.ID = rand.Text()
	return wanted, s.store.CreateAccount(ctx, wanted, s.now())
}

// Register gives the caller a name, a password and a new session.
func (s *Service) Register(ctx context.Context, c Caller, typedName, password string) (Caller, error) {
	name, login, err := parseName(typedName)
	switch {
	case c.Account.Login != "":
		return c, errRegistered
	case err != nil:
		return c, err
	case reservedForm.MatchString(login):
		return c, errNameTaken
	}
	if err := checkNewPassword(password); err != nil {
		return c, err
	}
	if err := s.limits.passwords.take(c.Address, s.now()); err != nil {
		return c, err
	}
	hash, err := s.hasher.hash(ctx, password)
	if err != nil {
		return c, err
	}
	account, err := s.claim(ctx, c, store.Account{Name: name, Login: login, PasswordHash: hash})
	if err != nil {
		return c, explain(err)
	}
	return s.openSession(ctx, c, account)
}

// verify checks a password under the limits, and returns wrong if it is.
func (s *Service) verify(ctx context.Context, address string, account store.Account, password string, wrong error) error {
	if err := s.limits.guess(address, account.Login, s.now()); err != nil {
		return err
	}
	right, err := s.hasher.matches(ctx, password, account.PasswordHash)
	if err != nil {
		return err
	} else if !right {
		return wrong
	}
	s.limits.guessedRight(address, account.Login)
	return nil
}

// SignIn replaces the caller's session.
func (s *Service) SignIn(ctx context.Context, c Caller, typedName, password string) (Caller, error) {
	_, login, err := parseName(typedName)
	if err != nil {
		return c, errWrongLogin
	}
	account, err := s.store.AccountByLogin(ctx, login)
	if errors.Is(err, store.ErrNotFound) {
		account = store.Account{Login: login}
	} else if err != nil {
		return c, err
	}
	if err := s.verify(ctx, c.Address, account, password, errWrongLogin); err != nil {
		return c, err
	}
	if c, err = s.SignOut(ctx, c); err != nil {
		return c, err
	}
	return s.openSession(ctx, c, account)
}

// SignOut revokes the caller's session.
func (s *Service) SignOut(ctx context.Context, c Caller) (Caller, error) {
	if c.Token == "" {
		return c, nil
	}
	return Caller{Address: c.Address}, s.store.CloseSession(ctx, digest(c.Token))
}

// ChangePassword revokes every session of the account, and gives the caller a new one.
func (s *Service) ChangePassword(ctx context.Context, c Caller, password, newPassword string) (Caller, error) {
	if c.Account.PasswordHash == "" {
		return c, ErrSignedOut
	}
	if err := checkNewPassword(newPassword); err != nil {
		return c, err
	}
	if err := s.verify(ctx, c.Address, c.Account, password, errWrongPassword); err != nil {
		return c, err
	}
	updated := c.Account
	var err error
	if updated.PasswordHash, err = s.hasher.hash(ctx, newPassword); err != nil {
		return c, err
	}
	if err := s.store.UpdateAccount(ctx, c.Account, updated); err != nil {
		return c, explain(err)
	}
	return s.openSession(ctx, c, updated)
}

// Delete removes the caller's account. A guest needs no password.
func (s *Service) Delete(ctx context.Context, c Caller, password string) (Caller, error) {
	if c.Account.ID == "" {
		return c, ErrSignedOut
	}
	if c.Account.Login != "" {
		if err := s.verify(ctx, c.Address, c.Account, password, errWrongPassword); err != nil {
			return c, err
		}
	}
	return Caller{Address: c.Address}, s.store.DeleteAccount(ctx, c.Account.ID)
}
