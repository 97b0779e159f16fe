package display

// Palette has colours that colour-blind readers can tell apart, on white and on
// black: six of Okabe and Ito's (2008), and then some of Paul Tol's.
var Palette = []string{
	"#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00",
	"#999933", "#AA4499", "#44AA99", "#CC6677", "#8877DD", "#B8860B", "#7799AA",
}

// FreeShades are for families that Shades does not list. None is close to a common heuristic's.
var FreeShades = []int{7, 9, 10, 12}

// Shades gives the library's own families of series their place in Palette.
var Shades = map[string]int{
	"Manhattan": 0, "Walking Distance": 1, "Linear conflict": 2, "Inversion Distance": 3,
	"Misplaced tiles": 4, "7-8 database": 5, "double 6-6-6-6 database": 5, "6-6-6-6 database": 9, "8 database": 5, "Walking Distance alone": 6,
	"5-5-5 database": 7, "6-6-3 database": 10, "Walking Distance afresh": 11,
	"Breadth-first": 4, "Depth-first": 6, "Uniform-cost": 10, "Iterative deepening": 7, "Bidirectional": 8,
	"A*, Manhattan": 9, "Greedy, Manhattan": 11,
	"Adjacent, taken": 0, "Adjacent, changed": 4, "Sight, taken": 5, "Sight, changed": 1, "Life, alive": 0, "Life, changed": 1,
	"Group A": 0, "Group B": 1, "Group C": 2, "Group D": 3, "Group E": 4, "Group F": 5,
}

// Shading runs from low to high: in the manner of viridis, but with ends that show on both black and white.
var Shading = []string{"#4b4a9b", "#3b5f9e", "#2f769b", "#268c93", "#21a387", "#3db874", "#70cb57", "#b0d832", "#edcf1c"}
