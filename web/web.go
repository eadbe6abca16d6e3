// Package web holds the TypeScript SDK as source, so that Go alone can build a game's pages.
package web

import "embed"

// Source holds src/, whose entry point is src/index.ts.
//
//go:embed src
var Source embed.FS
