package experiment

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/home"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/internal/versions"
	"github.com/puzzlelab/puzzlelab/solvers/automata"
	"github.com/puzzlelab/puzzlelab/solvers/evolve"
	"github.com/puzzlelab/puzzlelab/solvers/hex"
	"github.com/puzzlelab/puzzlelab/solvers/permute"
	"github.com/puzzlelab/puzzlelab/solvers/search"
	"github.com/puzzlelab/puzzlelab/solvers/tiles"
)

var textbook = []search.Algorithm{
	search.BreadthFirst, search.DepthFirst, search.UniformCost, search.Greedy, search.AStar, search.IterativeDeepening,
	search.IDAStar, search.IDAStarParentOnly, search.Bidirectional, search.WeightedAStar(1.5), search.Beam(20),
}

func textbookOptions() (options []tiles.Options) {
	for _, algorithm := range textbook {
		options = append(options, tiles.Options{Algorithm: algorithm})
	}
	return options
}

func idsOf[I, C any](t *testing.T, e *Experiment[I, C]) string {
	e.Name = "ids"
	p := testenv.Must(e.definition().plan())(t)
	ids := fmt.Sprint(p.taken.instances)
	for _, s := range p.setups {
		ids += " " + s.ID.String()
	}
	return ids
}

// The ids are those that commit 67241b3 gave. If one changes, users lose their stored runs:
// a change to the fields of a board, a grid or a game needs a migration.
func TestIDsAreAsReleased(t *testing.T) {
	for want, got := range map[string]string{
		"[ccef8f221fc4774b 9557a3756fd9c67c] 2b4e8db752f1785b 00e45289d9a93384 48138613d9321d2c 2e882216cba710e8 ed70786af798fd0e e8db484292c215c5 f35c0f1777d9800c " +
			"e82a2d12945cc8e5 53673b5029ff065c 1c9cf01e6044f9ac 9be8f971b381ef05 ae0c0b1240e4ea02 247ec24c5d928da7 e5d464647c49f79f c1d8fb7fc3d037d1": idsOf(t, &Tiles{
			Version: "v", Limits: search.Limits{Nodes: 5, Time: time.Second},
			Instances: []tiles.Board{tiles.Korf(1), tiles.MustParse("1 2 0 3")},
			Configurations: append([]tiles.Options{
				{},
				{Heuristic: tiles.WalkingDistance, Prune: true, Cores: 2, Goal: tiles.BlankFirst, Limits: search.Limits{Iterations: 3, Memory: 9}},
				{Heuristic: tiles.Database(5, 5, 5)},
				{Heuristic: tiles.Max(tiles.LinearConflict, tiles.DoubleDatabase)},
			}, textbookOptions()...),
		}),
		"[90cf530b2b0716d5 53fccab927516fee] 045d9f64e83f2b2f 3fee1267cca11020": idsOf(t, &Automata{
			Instances:      []automata.Grid{automata.MustParse("L.L\nLLL"), automata.MustParse(".#.\n##.")},
			Configurations: []automata.Options{{}, {Rule: automata.Life, Rounds: 7, Engine: automata.Naive, Cores: 2}},
		}),
		"[2a476aca74b16dab] bd44472b1f374677 1831b8c44ea70b31 3afb6b94d2858f63 f5dfe2d666e73084": idsOf(t, &Hex{
			Instances: testenv.Must(hex.Generate(hex.Recipe{Games: 1, Length: 20}))(t).Games(),
			Configurations: []hex.Options{
				{},
				{Player: hex.Beam(5), Work: 9, Time: time.Second, Cores: 2, Memory: 7, Seed: 3},
				{Player: hex.Greedy(hex.DefaultWeights())},
				{Player: hex.Greedy(hex.Weights{hex.Lines.Times(2)})},
			},
		}),
	} {
		if got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

// A pattern on the plane keeps its id, but its runs are done again: a spaceship or a large pattern now ends differently.
func TestOnlyRunsOnThePlaneAreOutOfDate(t *testing.T) {
	got := idsOf(t, &Automata{Instances: []automata.Grid{automata.MustParse("b2o$2o$bo!")}, Configurations: []automata.Options{{}}})
	if !strings.HasPrefix(got, "[b9a3fb87b7bcf65e] ") || strings.HasSuffix(got, "045d9f64e83f2b2f") {
		t.Errorf("got %s", got)
	}
}

// digestOf covers all that is stored of some runs, but their names and times.
func digestOf[I, C any](t *testing.T, e *Experiment[I, C]) string {
	e.Name, e.Folder = "golden", t.TempDir()
	hash := sha256.New()
	for _, r := range testenv.Must(e.Run(t.Context()))(t) {
		if r.Status == search.Failed {
			t.Errorf("%s failed on %s: %s", r.Configuration, r.Instance, r.Detail)
		}
		fmt.Fprintln(hash, r.Status == search.Limit, r.Measures, r.Answer)
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

// When this fails, a solver's results have changed. If that is meant, raise its version and add the new digest.
// Never change the digest of a version that has been released.
func TestEachVersionOfASolverHasItsOwnResults(t *testing.T) {
	testenv.SkipIfShort(t, "it runs every solver")
	golden := map[string]string{
		"tiles 1":    "e76103d502decd13",
		"search 1":   "405e2ca96e2be40e",
		"automata 1": "411cde922f8783ca",
		"plane 2":    "afb9b3ca0bac3b7b",
		"hex 1":      "a9507b3e8df0084a",
		"evolve 1":   "c6481c7b75fbc30a",
		"evolve 2":   "ed898d3d0701ba21",
	}
	eights := append(tiles.Eight.Sample(6, 1), tiles.MustParse("2 1 3 0"))
	wide := testenv.Must(tiles.NewPuzzle(4, 3, tiles.Snail))(t)
	tuned := []tiles.Options{{}, {Heuristic: tiles.Manhattan, Prune: true}, {Heuristic: tiles.BestDatabase}}
	for _, name := range strings.Fields("misplaced manhattan conflict inversion wd wd-alone max(conflict;wd)") {
		tuned = append(tuned, tiles.Options{Heuristic: testenv.Must(tiles.ParseHeuristic(name))(t)})
	}
	games := testenv.Must(hex.Generate(hex.Recipe{Games: 3, Length: 40}))(t).Games()
	fitness, breeding := hex.DefaultWeights().Fitness(games...), evolve.Options{Names: hex.DefaultWeights().Names(), Generations: 3, Seed: 1}
	evolution := testenv.Must(evolve.Run(t.Context(), fitness, breeding))(t)
	strategy := testenv.Must(evolve.CMAES(t.Context(), fitness, breeding))(t)

	for solver, got := range map[string]string{
		versions.Tiles: digestOf(t, &Tiles{
			Instances: append(append(wide.Sample(3, 1), tiles.Korf(12), tiles.Korf(79)), eights...), Configurations: tuned, Limits: search.Limits{Nodes: 1_000_000},
		}),
		versions.Search: digestOf(t, &Tiles{Instances: eights, Configurations: textbookOptions(), Limits: search.Limits{Nodes: 50_000}}),
		versions.Automata: digestOf(t, &Automata{
			Instances:      []automata.Grid{testenv.Must(automata.Hall(40, 30, 1))(t), automata.MustParse("b2o$2o$bo!"), automata.MustParse("3o!")},
			Configurations: []automata.Options{{}, {Engine: automata.Naive}}, Limits: search.Limits{Iterations: 200},
		}),
		versions.Plane: digestOf(t, &Automata{
			Instances:      []automata.Grid{automata.MustParse("bo$2bo$3o!"), automata.MustParse("bo$3bo$2o2b3o!")},
			Configurations: []automata.Options{{}}, Limits: search.Limits{Iterations: 40_000},
		}),
		versions.Hex: digestOf(t, &Hex{
			Instances: games, Seeds: []int{0, 1}, Limits: search.Limits{Nodes: 300_000},
			Configurations: []hex.Options{{}, {Player: hex.Beam(5)}, {Player: hex.Greedy(hex.DefaultWeights())}},
		}),
		versions.Evolve: fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%.6g %.6g", evolution.Best, strategy.Generations[2].Mean))),
	} {
		if version := fmt.Sprint(solver, " ", versions.Of(solver)); got != golden[version] {
			t.Errorf("%s gives %s, want %q", version, got, golden[version])
		}
	}
}

// This is the same for a solver that chooses its tables. It builds them afresh, as cached ones would hide a change to that choice.
func TestEachVersionOfPermuteHasItsOwnResults(t *testing.T) {
	testenv.SkipIfShort(t, "it builds tables")
	golden := map[int]string{1: "02d267ce1682537d"}
	t.Setenv(home.Variable, t.TempDir())
	got := digestOf(t, &Permute{
		Instances: []permute.Position{
			permute.Pancakes(20).Random(1), permute.BurntPancakes(8).Random(1), permute.TopSpin(12, 4).Random(1),
			permute.Cube2.InQuarterTurns().Random(1), permute.Cube3.Scrambled(8, 1),
		},
		Configurations: []permute.Options{{}, {Heuristic: permute.Databases(1)}}, Limits: search.Limits{Nodes: 100_000},
	})
	if version := versions.Of(versions.Permute); got != golden[version] {
		t.Errorf("version %d gives %s, want %q", version, got, golden[version])
	}
}

// The default search of 24-puzzles has a version of its own, so that a change to it costs no other runs.
func TestOnlyTheDefaultSearchOf24PuzzlesHasANewVersion(t *testing.T) {
	setupOf := func(b tiles.Board, o tiles.Options) string {
		_, setup, _ := strings.Cut(idsOf(t, &Tiles{Instances: []tiles.Board{b}, Configurations: []tiles.Options{o}}), "] ")
		return setup
	}
	for _, o := range []tiles.Options{{}, {Heuristic: tiles.BestDatabase, Prune: true}, {Algorithm: search.AStar}} {
		isDefault := o.Heuristic == tiles.Heuristic{} && o.Algorithm == search.Algorithm{}
		if differs := setupOf(tiles.KorfFelner(1), o) != setupOf(tiles.Korf(1), o); differs != isDefault {
			t.Errorf("%s has an id of its own on 5x5: %v", o.Adapter().Name, differs)
		}
	}
}

// This is TestEachVersionOfASolverHasItsOwnResults for the search of hard 24-puzzles.
func TestEachVersionOfThe24PuzzleSearchHasItsOwnResults(t *testing.T) {
	testenv.SkipIfShort(t, "it needs the tables for hard 24-puzzles")
	golden := map[int]string{2: "67713301bb8d84b6 c827c4a5c7bd9a5e"}
	easy := &Tiles{Instances: []tiles.Board{tiles.TwentyFour.Scrambled(70, 1)}, Configurations: []tiles.Options{{Technique: tiles.TwoEnded}}}
	got := digestOf(t, &Tiles{Instances: []tiles.Board{tiles.KorfFelner(44)}, Configurations: []tiles.Options{{}}}) + " " + digestOf(t, easy)
	if version := versions.Of(versions.TwentyFour); got != golden[version] {
		t.Errorf("version %d gives %s, want %q", version, got, golden[version])
	}
}

func isStored[I, C any](t *testing.T, folder string, e *Experiment[I, C]) {
	t.Helper()
	e.Folder = folder
	stored := testenv.Must(e.Results(t.Context()))(t)
	e.Folder = t.TempDir()
	for i, want := range testenv.Must(e.Run(t.Context()))(t) {
		if got := stored[i]; got.Status == search.Pending || fmt.Sprint(got.Measures, got.Answer) != fmt.Sprint(want.Measures, want.Answer) {
			t.Errorf("%s: the store gives %+v, want %+v", e.Name, got, want)
		}
	}
}

func TestTheReleasedStoresCountAsDone(t *testing.T) {
	dir := t.TempDir()
	testenv.OK(t, os.CopyFS(dir, os.DirFS(testenv.Shared(t, "released/67241b3"))))
	folder := filepath.Join(dir, "experiments")
	isStored(t, folder, &Tiles{
		Name: "built-in", Instances: tiles.Eight.Sample(4, 1),
		Configurations: []tiles.Options{{Heuristic: tiles.Manhattan}, {Algorithm: search.AStar, Heuristic: tiles.LinearConflict}},
	})
	isStored(t, folder, &Tiles{
		Name: "boards", Instances: testenv.Must(tiles.LoadAll(filepath.Join(dir, "boards.txt")))(t),
		Configurations: []tiles.Options{{Heuristic: tiles.Manhattan}, {Heuristic: tiles.WalkingDistance}},
	})
	isStored(t, folder, &Automata{
		Name: "rooms", Instances: []automata.Grid{testenv.Must(automata.Load(filepath.Join(dir, "room.txt")))(t)},
		Configurations: []automata.Options{{Rule: automata.Adjacent}, {Rule: automata.Sight}},
	})
	isStored(t, folder, &Hex{
		Name: "games", Instances: testenv.Must(hex.Load(filepath.Join(dir, "well.txt")))(t).Games(),
		Configurations: []hex.Options{{Player: hex.Greedy(hex.DefaultWeights())}},
	})

	own := testenv.Must(Load(filepath.Join(folder, "own")))(t)
	if got := fmt.Sprint(own.Of("7").Values("product"), own); len(own) != 4 || !strings.Contains(got, "21") || !strings.Contains(got, "4 stored runs, of a total") {
		t.Errorf("got %s", got)
	}
	said := listen(t)
	e, _ := adding(folder, 2)
	e.Name = "own"
	run(t, e)
	if !strings.Contains(said.String(), "sets aside 4 stored runs") || !strings.Contains(said.String(), "first release") {
		t.Errorf("it said %q", said)
	}
}
