// Package browser is the main function of a game's WebAssembly.
//
// `tickwire dev` and `tickwire build` generate the program that calls it.
package browser
