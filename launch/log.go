package launch

import (
	"context"
	"io"
	"log/slog"
	"strings"

	"github.com/tickwire/tickwire/internal/serverflags"
)

func newLogger(w io.Writer, flags *serverflags.Flags) *slog.Logger {
	var level slog.Level
	_ = level.UnmarshalText([]byte(flags.LogLevel)) // the flag's parser has checked it
	options := &slog.HandlerOptions{Level: level}
	if flags.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(w, options))
	}
	return slog.New(slog.NewTextHandler(w, options))
}

// httpErrors keeps the failed handshakes of scanners out of the warnings.
type httpErrors struct{ log *slog.Logger }

func (h httpErrors) Write(line []byte) (int, error) {
	text, level := strings.TrimSpace(string(line)), slog.LevelWarn
	if strings.HasPrefix(text, "http: TLS handshake error") || strings.HasPrefix(text, "http2: ") && !strings.Contains(text, "panic") {
		level = slog.LevelDebug
	}
	h.log.Log(context.Background(), level, text)
	return len(line), nil
}
