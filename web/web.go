// Package web holds the TypeScript SDK as source, so that Go alone can build a game's pages.
package web

import "embed"

// Source holds src/, whose entry point is src/index.ts.
//
//go:embed src
var Source embed.FS

// Dev holds dev/: the inspector, and the script that `tickwire dev` adds to pages.
//
//go:embed dev
var Dev embed.FS
