package accounts

import (
	"context"
	"errors"
	"strings"

	"github.com/tickwire/tickwire/internal/world"
	"github.com/tickwire/tickwire/store"
)

// externalLogin keeps any id, whatever its bytes or length, apart from names and out of the database.
func externalLogin(id string) string { return externalPrefix + digest(id) }

// IsExternal reports whether an account stands for a user of the author's own system.
func IsExternal(account store.Account) bool { return strings.HasPrefix(account.Login, externalPrefix) }

// Adopt makes the caller a user of the author's own system. At a user's first visit, the guest that
// they were becomes their account.
func (s *Service) Adopt(ctx context.Context, c Caller, id, name string) (Caller, error) {
	wanted := store.Account{Name: world.PlayerName(name, 0), Login: externalLogin(id)}
	account, err := s.store.AccountByLogin(ctx, wanted.Login)
	if errors.Is(err, store.ErrNotFound) {
		account, err = s.claim(ctx, c, wanted)
		if errors.Is(err, store.ErrTaken) || errors.Is(err, store.ErrNotFound) { // another request came first
			account, err = s.store.AccountByLogin(ctx, wanted.Login)
		}
	}
	if wanted.ID = account.ID; err == nil && account != wanted {
		err = s.store.UpdateAccount(ctx, account, wanted)
	}
	return Caller{Address: c.Address, Account: wanted}, err
}

// DeleteExternal removes the account of one of the author's users, if there is one.
func (s *Service) DeleteExternal(ctx context.Context, id string) error {
	account, err := s.store.AccountByLogin(ctx, externalLogin(id))
	if errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	return s.store.DeleteAccount(ctx, account.ID)
}
