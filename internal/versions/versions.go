// Package versions numbers the solvers' results. A stored run stays good for as long
// as its solver's number does, whatever else a release changes.
//
// Raise a number when, for some input, a solver's answer or one of its counts changes.
// Do not raise it for speed. The golden tests of package experiment fail until this is done.
package versions

// The solvers.
const (
	Search   = "search"
	Tiles    = "tiles"
	Automata = "automata"
	Hex      = "hex"
	Evolve   = "evolve"
	Route    = "route"
	Permute  = "permute"

	// TwentyFour is the default search of package tiles on 5x5 boards. At version 1 it was a part of Tiles.
	TwentyFour = "24-puzzle"
	// Plane is a run of package automata on the plane. At version 1 it was a part of Automata.
	Plane = "plane"
)

// Of returns a solver's version.
func Of(solver string) int {
	return map[string]int{Search: 1, Tiles: 1, TwentyFour: 2, Automata: 1, Plane: 2, Hex: 1, Evolve: 2, Route: 1, Permute: 1}[solver]
}

// Behind returns the solvers that may run when a package under solvers is called.
func Behind(pkg string) []string {
	return map[string][]string{
		"search":   {Search},
		"tiles":    {Tiles, TwentyFour, Search},
		"route":    {Route, Search},
		"permute":  {Permute, Search},
		"automata": {Automata, Plane},
		"hex":      {Hex},
		"evolve":   {Evolve, Hex},
	}[pkg]
}
