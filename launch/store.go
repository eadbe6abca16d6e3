package launch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/tickwire/tickwire/internal/serverflags"
	"github.com/tickwire/tickwire/store"
	"github.com/tickwire/tickwire/store/sqlite"
)

// openPatience covers the migrations too, and the wait for another server that is running them.
const openPatience = 10 * time.Minute

func openStore(ctx context.Context, flags *serverflags.Flags) (store.Store, error) {
	ctx, cancel := context.WithTimeout(ctx, openPatience)
	defer cancel()
	if flags.Database != "" {
		return openPostgres(ctx, flags.Database)
	}
	folder := cmp.Or(flags.Data, serverflags.DefaultData)
	if err := makeDataFolder(folder); err != nil {
		return nil, fmt.Errorf("%w; choose another folder with --data", err)
	}
	return sqlite.Open(ctx, filepath.Join(folder, "tickwire.db"))
}

// makeDataFolder makes a folder that git ignores and other users cannot enter. One that exists may
// have other uses, and is left as it is.
func makeDataFolder(folder string) error {
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is not a folder", folder)
	} else if !errors.Is(err, os.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, ".gitignore"), []byte("*\n"), 0o600)
}
