//go:build !tickwire_slim

package launch

import (
	"context"
	"log/slog"
	"maps"
	"slices"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
)

// zapOnto puts what certmagic logs into the server's own log.
func zapOnto(logger *slog.Logger) *zap.Logger { return zap.New(slogCore{logger}) }

type slogCore struct{ logger *slog.Logger }

// Enabled leaves out certmagic's debugging, which holds the challenges.
func (c slogCore) Enabled(level zapcore.Level) bool { return level >= zapcore.InfoLevel }

func (c slogCore) With(fields []zapcore.Field) zapcore.Core {
	return slogCore{c.logger.With(attributes(fields)...)}
}

func (c slogCore) Check(entry zapcore.Entry, checked *zapcore.CheckedEntry) *zapcore.CheckedEntry {
	if c.Enabled(entry.Level) {
		return checked.AddCore(entry, c)
	}
	return checked
}

func (c slogCore) Write(entry zapcore.Entry, fields []zapcore.Field) error {
	level := min(slog.Level(entry.Level)*slog.LevelWarn, slog.LevelError) // zap counts 0, 1, 2 and slog 0, 4, 8
	c.logger.Log(context.Background(), level, entry.Message, attributes(fields)...)
	return nil
}

func (c slogCore) Sync() error { return nil }

func attributes(fields []zapcore.Field) (pairs []any) {
	encoder := zapcore.NewMapObjectEncoder()
	for _, field := range fields {
		field.AddTo(encoder)
	}
	for _, key := range slices.Sorted(maps.Keys(encoder.Fields)) {
		pairs = append(pairs, key, encoder.Fields[key])
	}
	return pairs
}
