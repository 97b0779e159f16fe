// Package evolve is a genetic algorithm over weights.
package evolve
