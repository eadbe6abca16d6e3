//go:build !tickwire_dev

package launch

import (
	"context"
	"log/slog"

	"github.com/tickwire/tickwire/internal/serverflags"
)

func (p Program) run(ctx context.Context, flags *serverflags.Flags, logger *slog.Logger) error {
	return p.serve(ctx, flags, logger)
}
