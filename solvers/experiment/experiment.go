// Package experiment runs solvers over many instances, and stores each run.
package experiment
