// Package check is the main function of `tickwire check`, which generates the program that calls it.
//
// That program is built natively and as WebAssembly. The native one plays a match, and then has
// copies of itself do parts of it again, each in a fresh process or in wazero:
//
//	match:    ---S------S------S------S---      a save S after every tick
//	restore:     S----->S----->                 a fresh process goes on from one, with all the rules
//	predict:     S->S->S->S->                   Control and Step alone, as a client runs them
//
// Only what clients predict has to agree with WebAssembly, while everything has to survive a restore.
package check
