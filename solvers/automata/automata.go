// Package automata steps the seating system and Life-like rules.
package automata
