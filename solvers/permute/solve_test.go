package permute

import (
	"context"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/puzzlelab/puzzlelab/internal/home"
	"github.com/puzzlelab/puzzlelab/internal/machine"
	"github.com/puzzlelab/puzzlelab/internal/snapshot"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/solvers/internal/pass"
	"github.com/puzzlelab/puzzlelab/solvers/permute/internal/model"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// firstShortest follows true distances, and takes the first move that lowers them.
func firstShortest(p Position, distance map[string]int) string {
	var names []string
	for colors := p.colors; distance[colors] > 0; {
		for _, move := range p.puzzle.must().Moves {
			if next := model.After(colors, move.Perm); distance[next] < distance[colors] {
				colors, names = next, append(names, move.Name)
				break
			}
		}
	}
	return strings.Join(names, " ")
}

func TestAnyPuzzleAgreesWithBreadthFirstSearch(t *testing.T) {
	t.Setenv(home.Variable, t.TempDir())
	tried := 0
	rapid.Check(t, func(r *rapid.T) {
		p := drawPuzzle(r)
		if tried++; testing.Short() && tried > 10 {
			return
		}
		distance := distances(p)
		onePiece := Patterns(p.must().Sets[0].Places[0], p.must().Sets[0].Places[1])
		for seed := range 6 {
			position := p.Random(seed)
			if seed > 1 {
				position = drawPosition(r, p)
			}
			want, solvable := distance[position.colors]
			for _, h := range []Heuristic{{}, onePiece}[:2-min(want/6, 1)] {
				got := solve(t, position, Options{Heuristic: h})
				if solvable != (got.Status == search.Solved) || got.Moves != firstShortest(position, distance) || !solvable && seed <= 1 {
					r.Fatalf("%v with %v needs %d moves (%t):\n%v", position, h, want, solvable, got)
				}
			}
			if back := p.MustParse(position.String()); back != position {
				r.Fatalf("%v is read back as %v", position, back)
			}
		}
		if len(p.must().Rotations) == 1 {
			if census := testenv.Must(TakeCensus(t.Context(), p))(t); census.Total() != int64(len(distance)) {
				r.Fatalf("there are %d positions:\n%v", len(distance), census)
			}
		}
	})
}

// These are too large for one table of a megabyte, so their patterns and views are chosen.
func TestChosenDatabasesAreAdmissible(t *testing.T) {
	t.Setenv(home.Variable, t.TempDir())
	rings := MustNew(Definition{
		Sets:  []Set{{Solved: "a a b b c c d d e e f f g g h h"}},
		Moves: []string{"A = (1 2 3 4)", "B = (5 6 7 8)", "C = (9 10 11 12)", "D = (13 14 15 16)", "E = (1 5 9 13)", "F = (2 6 10 14)", "G = (3 7 11 15)", "H = (4 8 12 16)"},
	})
	for _, p := range []Puzzle{rings, TopSpin(12, 4), Cube2, Cube3, Cube3.InQuarterTurns(), TopSpin(11, 3), BurntPancakes(9)}[:testenv.Trimmed(7, 2)] {
		var bytes int64
		for _, table := range testenv.Must(p.Tables(t.Context(), small.Heuristic))(t) {
			bytes += table.Bytes
		}
		if bytes > 1e6 {
			t.Errorf("%v takes %d bytes", p, bytes)
		}
		blind := Options{Heuristic: Patterns(p.must().Sets[0].Places[0])}
		for seed := range 12 {
			position := p.Scrambled(1+seed%5, seed)
			if got, want := solve(t, position, small), solve(t, position, blind); got.Moves != want.Moves || got.Length() > 1+seed%5 {
				t.Errorf("%v: got\n%v\nwant\n%v", position, got, want)
			}
			far := p.Random(seed)
			for _, move := range p.Moves() {
				if rise := small.Heuristic.Estimate(testenv.Must(far.Move(move))(t)) - small.Heuristic.Estimate(far); rise < -1 || rise > 1 {
					t.Fatalf("%v: %s changes h by %d at %v", p, move, rise, far)
				}
			}
		}
	}
}

const superflip = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"

// The largest table of a budget often keeps the twists of only the corners, or only the edges.
func TestChosenDatabasesSeeTwistsInPlace(t *testing.T) {
	testenv.SkipIfShort(t, "it builds large tables")
	twisted := strings.NewReplacer("URF", "URF+1", "UFL", "UFL+1", "ULB", "ULB+1", "DFR", "DFR+2", "DLF", "DLF+2", "DBL", "DBL+2").Replace(Cube3.Solved().String())
	for _, p := range []Position{Cube3.MustParse(superflip), Cube3.MustParse(twisted)} {
		for _, megabytes := range []int{4, 16, 32} {
			if h := Databases(megabytes).Estimate(p); h < 3 {
				t.Errorf("%d MB give %d for %v", megabytes, h, p)
			}
		}
		if first, second := growingStages[0].heuristic.Estimate(p), growingStages[1].heuristic.Estimate(p); second < first {
			t.Errorf("h falls from %d to %d for %v", first, second, p)
		}
	}
}

func TestPublishedCensuses(t *testing.T) {
	// Total and diameter. The totals are the orders of the groups; the cube's and the pancakes' diameters are well known.
	for _, c := range []struct {
		puzzle   Puzzle
		total    int64
		farthest int
	}{
		{Pancakes(7), 5040, 8}, {BurntPancakes(5), 3840, 10}, {TopSpin(7, 2), 720, 9},
		{Cube2, 3_674_160, 11}, {Cube2.InQuarterTurns(), 3_674_160, 14}, {Pancakes(9), 362_880, 10},
	}[:testenv.Trimmed(6, 3)] {
		for _, level := range slices.Compact([]machine.Level{machine.Portable, machine.BestLevel()}) {
			machine.Vectors = level
			census := testenv.Must(TakeCensus(t.Context(), c.puzzle))(t)
			if census.Total() != c.total || census.Farthest() != c.farthest || c.puzzle.Positions().Int64() != c.total {
				t.Errorf("%v: %v", level, census)
			}
			if c.puzzle == Cube2 && !slices.Equal(census.Counts, []int64{1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644}) {
				t.Errorf("%v: %v", level, census)
			}
		}
	}
	plain := testenv.Must(countPlainly(t.Context(), Pancakes(6).must().Model, 1e8))(t)
	if !slices.Equal(plain, []uint64{1, 5, 20, 79, 199, 281, 133, 2}) {
		t.Error(plain)
	}
	if _, err := TakeCensus(t.Context(), Cube3); !strings.Contains(fmt.Sprint(err), "too many positions") {
		t.Error(err)
	}
}

// A table has only fifteen codes for its distances.
func TestDeepTables(t *testing.T) {
	p := MustNew(Definition{Sets: []Set{{Size: 8}}, Moves: []string{"S = (1 2)", "R = (1 2 3 4 5 6 7 8)"}}).InQuarterTurns()
	distance := distances(p)
	for colors, want := range distance {
		if h := small.Heuristic.Estimate(Position{p, colors}); h > want || want > 15 && want < 24 && h != want {
			t.Fatalf("h is %d at a distance of %d", h, want)
		}
	}
	for _, position := range p.Sample(10, 1) {
		if got := solve(t, position, small); got.Moves != firstShortest(position, distance) {
			t.Error(got)
		}
	}
}

func TestGapsSolvePancakes(t *testing.T) {
	for _, p := range []Puzzle{Pancakes(2), Pancakes(7), BurntPancakes(2), BurntPancakes(5)} {
		distance := distances(p)
		for _, position := range p.Sample(40, 1) {
			if got := solve(t, position, Options{}); got.Moves != firstShortest(position, distance) || got.Heuristic != "gaps" {
				t.Errorf("%v:\n%v", position, got)
			}
		}
	}
}

func TestTheCube(t *testing.T) {
	if got := Cube3.Positions().String(); got != "43252003274489856000" {
		t.Error(got)
	}
	if got := Cube3.must().randomLength(); got != 18 {
		t.Errorf("most cubes need 18 moves, not %d", got)
	}
	// The orders of R U and of R U2 D' B D' are 105 and 1,260, and this sequence flips all twelve edges.
	flipped := Cube3.MustParse(superflip)
	if !Cube3.MustParse("(R U)105 (R U2 D' B D')1260").IsGoal() || Cube3.MustParse("(R U)35").IsGoal() ||
		flipped.String() != "URF UFL ULB UBR DFR DLF DBL DRB / UR+1 UF+1 UL+1 UB+1 DR+1 DF+1 DL+1 DB+1 FR+1 FL+1 BL+1 BR+1" {
		t.Error(flipped)
	}
	solved := Cube3.Solved().String()
	for text, reason := range map[string]string{
		strings.Replace(solved, "URF", "URF+1", 1):   "twists of the corners",
		strings.Replace(solved, " FL", " FL+1", 1):   "twists of the edges",
		strings.Replace(solved, "UR UF", "UF UR", 1): "odd number of swaps",
	} {
		if got := solve(t, Cube3.MustParse(text), Options{}); got.Status != search.Unsolvable || !strings.Contains(got.Reason, reason) {
			t.Errorf("%s:\n%v", text, got)
		}
	}
	if got := solve(t, Cube3.Using("U R").MustParse("F"), Options{}); !strings.Contains(got.Reason, "No moves bring") {
		t.Error(got)
	}
	// Two faces reach only 120 of the 720 orders of their six corners.
	if got := solve(t, Cube3.Using("U R").MustParse("R' F R' B2 R F' R' B2 R2"), Options{}); !strings.Contains(got.Reason, "not in the group") {
		t.Error(got)
	}
}

func TestReferenceScrambles(t *testing.T) {
	if !testenv.Thorough() {
		t.Skip("it builds large tables; PUZZLELAB_THOROUGH runs it")
	}
	fromFile := testenv.Must(Load(testenv.Shared(t, "permutations/3x3x3.tws")))(t)
	for _, length := range []int{14, 15} {
		file := testenv.Shared(t, fmt.Sprint("permutations/cube", length, ".txt"))
		positions := append(testenv.Must(fromFile.LoadAll(file))(t), testenv.Must(Cube3.LoadAll(file))(t)...)
		for _, r := range testenv.Must(SolveAll(t.Context(), positions, Options{}))(t) {
			if r.Length() != length {
				t.Error(r)
			}
		}
	}
	// Korf (1997) gives the corners' table a mean of 8.764.
	tables := testenv.Must(Cube3.Tables(t.Context(), Korf))(t)
	corners := slices.IndexFunc(tables, func(t Table) bool { return strings.Contains(t.Pattern, "corners") })
	if mean := (Census{Counts: tables[corners].Counts}).Mean(); mean < 8.75 || mean > 8.77 {
		t.Error(tables)
	}
	if got := solve(t, Cube3.Scrambled(12, 1), Options{Heuristic: Korf}); got.Moves != solve(t, got.Position, Options{}).Moves {
		t.Error(got)
	}
}

// textbook is IDA* one node at a time. It returns its counts after so many nodes, or at its solution.
func textbook(p Position, h Heuristic, bounds []search.Iteration, limit int64) (counts search.Counts) {
	ready := p.puzzle.must()
	var visit func(at Position, state int32, budget int) bool
	visit = func(at Position, state int32, budget int) bool {
		if h.Estimate(at) > budget || budget == 0 {
			return budget == 0 && at.IsGoal()
		}
		counts.Expanded++
		for i, move := range ready.machine()[state].Moves {
			if counts.Generated == limit {
				return true
			}
			counts.Generated++
			if visit(Position{p.puzzle, model.After(at.colors, ready.Moves[move].Perm)}, ready.machine()[state].Next[i], budget-1) {
				return true
			}
		}
		return false
	}
	counts.Generated = 1
	for _, iteration := range bounds {
		visit(p, 0, int(iteration.Bound))
	}
	return counts
}

func TestCountsAreTheTextbooksOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	defer func(usual pass.Sharing) { sharing = usual }(sharing)
	for i, p := range []Position{BurntPancakes(10).Random(1), TopSpin(12, 4).Random(2), Cube3.Scrambled(9, 1), Cube3.InQuarterTurns().Scrambled(10, 2)}[:testenv.Trimmed(4, 2)] {
		sharing = pass.Sharing{Grain: 1, PerCore: 1 + 10*i}
		options := small
		if i == 0 {
			options.Heuristic = Gaps
		}
		whole := solve(t, p, options).Generated
		for _, options.Limits.Nodes = range []int64{0, whole, whole - 1, whole / 2, whole / 7, 20, 1} {
			options.Cores = 1
			want := solve(t, p, options)
			if counts := textbook(p, options.Heuristic, want.Iterations, options.Limits.Nodes); counts != want.Counts {
				t.Fatalf("the textbook has %v under a limit of %d:\n%v", counts, options.Limits.Nodes, want)
			}
			for options.Cores = 2; options.Cores <= 4; options.Cores++ {
				if got := solve(t, p, options); !reflect.DeepEqual(got, want) {
					t.Fatalf("on %d cores:\n%v\nwant\n%v", options.Cores, got, want)
				}
			}
		}
	}
}

func TestLimitsAndStopping(t *testing.T) {
	hard := BurntPancakes(40).Random(1)
	stopped, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if got := testenv.Must(Solve(stopped, hard, Options{}))(t); got.Status != search.Interrupted || got.LowerBound < float64(Gaps.Estimate(hard)) {
		t.Error(got)
	}
	for _, limits := range []search.Limits{{Time: 10 * time.Millisecond}, {Nodes: 1000}, {Iterations: 1}} {
		if got := solve(t, hard, Options{Limits: limits}); got.Status != search.Limit || got.Length() != -1 {
			t.Error(got)
		}
	}
	t.Setenv(home.Variable, t.TempDir())
	if got := testenv.Must(Solve(stopped, Cube3.Random(1), Options{Heuristic: Databases(200)}))(t); got.Status != search.Interrupted {
		t.Error(got)
	}
	for _, options := range []Options{{Cores: -1}, {Heuristic: Gaps}, {Heuristic: Databases(0)}, {Heuristic: Patterns("edges corners")}, {Heuristic: Patterns("XY")}, {Heuristic: Patterns()}} {
		if _, err := Solve(t.Context(), Cube3.Random(1), options); err == nil {
			t.Errorf("%v is accepted", options)
		}
	}
}

// The default begins with small databases, and carries on with large ones.
func TestLimitsHoldAcrossAllStages(t *testing.T) {
	testenv.SkipIfShort(t, "it builds large tables")
	p := Cube3.Scrambled(14, 1)
	whole := solve(t, p, Options{})
	if whole.last != Databases(256) || whole.Moves != solve(t, p, Options{Heuristic: Databases(256)}).Moves {
		t.Error(whole)
	}
	for iterations := 1; iterations < len(whole.Iterations); iterations++ {
		if got := solve(t, p, Options{Limits: search.Limits{Iterations: iterations}}); !slices.Equal(got.Iterations, whole.Iterations[:iterations]) {
			t.Error(got)
		}
	}
	if got := solve(t, p, Options{Limits: search.Limits{Nodes: whole.Generated - 1}}); got.Status != search.Limit || got.Generated != whole.Generated-1 {
		t.Error(got)
	}
}

func TestTheDefaultHasOneNameHoweverFarItGrows(t *testing.T) {
	testenv.SkipIfShort(t, "it builds large tables")
	easy, harder := solve(t, Cube3.Scrambled(5, 1), Options{}), solve(t, Cube3.Scrambled(12, 1), Options{})
	if easy.Name() != harder.Name() || !strings.Contains(easy.String(), "up to 4 MB") || !strings.Contains(harder.String(), "up to 32 MB") {
		t.Errorf("%v\n%v", easy, harder)
	}
}

// No move twists a piece in its place here, so the two pieces called a, which lie differently, never look the same.
func TestACensusTellsApartPiecesThatLieDifferently(t *testing.T) {
	for _, d := range []Definition{
		{Sets: []Set{{Solved: "a a+1 b c", Orientations: 3}}, Moves: []string{"A = (1 2)", "B = (1 2 3 4)"}},
		{Sets: []Set{{Solved: "a a b c", Orientations: 2}}, Moves: []string{"A = (1+1 2+1)", "B = (2 3 4)"}},
	} {
		if census := testenv.Must(TakeCensus(t.Context(), MustNew(d)))(t); census.Total() != 24 {
			t.Error(census)
		}
	}
}

func TestSolveAllEqualsSolve(t *testing.T) {
	positions := slices.Concat(Pancakes(9).Sample(20, 1), BurntPancakes(13).Sample(4, 1), Pancakes(9).Sample(20, 2))
	for i, got := range testenv.Must(SolveAll(t.Context(), positions, Options{}))(t) {
		if got.Time = 0; !reflect.DeepEqual(got, solve(t, positions[i], Options{})) {
			t.Errorf("position %d:\n%v", i, got)
		}
	}
}

func TestPackageSearchTakesAPuzzle(t *testing.T) {
	for _, p := range []Position{BurntPancakes(4).Random(1), TopSpin(7, 4).Random(1), Cube2.Using("U R").Scrambled(5, 1)} {
		want := solve(t, p, Options{})
		algorithms := []search.Algorithm{search.AStar, search.BreadthFirst, search.IDAStar, search.Bidirectional}
		if _, isReversible := p.Problem().(search.Reversible[Position]); !isReversible {
			algorithms = algorithms[:3]
		}
		for _, algorithm := range algorithms {
			found := testenv.Must(search.Solve(t.Context(), p.Problem(), search.Options[Position]{Algorithm: algorithm}))(t)
			if end := testenv.Must(p.Move(strings.Join(found.Actions, " ")))(t); found.Cost != want.Cost || !end.IsGoal() {
				t.Errorf("%v:\n%v", p, found)
			}
		}
		if got := solve(t, p, Options{Algorithm: search.UniformCost}); got.Length() != want.Length() {
			t.Error(got)
		}
	}
	verdict := testenv.Must(search.Check(t.Context(), Gaps.ForSearch(), BurntPancakes(4).Solved().Problem(), search.CheckOptions[Position]{}))(t)
	if !verdict.Sound() || !verdict.Exhaustive {
		t.Error(verdict)
	}
}

func TestAResultCanBeKept(t *testing.T) {
	want := solve(t, MustNew(Definition{Sets: []Set{{Size: 4}}, Moves: []string{"A = (1 2 3)", "B = (3 4)"}}).Random(1), Options{})
	var got Result
	testenv.OK(t, snapshot.Decode(testenv.Must(snapshot.Encode(&want))(t).Data, &got))
	if got.Position != want.Position || !reflect.DeepEqual(got.Look(), want.Look()) {
		t.Error(got)
	}
}
