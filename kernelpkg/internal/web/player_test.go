package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/internal/home"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/solvers/route"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// probe asks testdata/probe.js a question about the picture of each of some cards.
func probe[Answer any](t *testing.T, question string, cards []any) (answers []Answer) {
	t.Helper()
	if _, err := exec.LookPath("node"); err != nil && !testenv.InCI() {
		t.Skip("it needs Node")
	}
	files := fstest.MapFS{"probe.js": {Data: testenv.Must(os.ReadFile("testdata/probe.js"))(t)}}
	for _, path := range testenv.Must(fs.Glob(sources, "src/*"))(t) {
		files[filepath.Base(path)] = &fstest.MapFile{Data: testenv.Must(sources.ReadFile(path))(t)}
	}
	script := filepath.Join(t.TempDir(), "probe.cjs")
	testenv.OK(t, os.WriteFile(script, []byte(testenv.Must(bundle(files, "probe.js"))(t)), 0o600))
	var pictures []*display.Picture
	for _, card := range cards {
		pictures = append(pictures, card.(display.Card).Picture)
	}
	node := exec.Command("node", script, question, installedDagre(t))
	node.Stdin, node.Stderr = bytes.NewReader(testenv.Must(json.Marshal(pictures))(t)), os.Stderr
	testenv.OK(t, json.Unmarshal(testenv.Must(node.Output())(t), &answers))
	return answers
}

// installedDagre returns the library if the tests in package e2e have set it up. Without it, graphs get the layout of a stock kernel.
func installedDagre(t *testing.T) string {
	testenv.OK(t, testenv.UseTestHome())
	found := testenv.Must(filepath.Glob(filepath.Join(os.Getenv(home.Variable), "browser-*/node_modules/@dagrejs/dagre")))(t)
	return append(found, "")[0]
}

// A tangle is a random graph with real costs, from state 0 to its last.
type tangle [][]search.Edge

func newTangle(random *rand.Rand, states, edges int) tangle {
	g := make(tangle, states)
	for range edges {
		from := random.IntN(states)
		g[from] = append(g[from], search.Edge{From: from, To: random.IntN(states), Cost: float64(1+random.IntN(30)) / 4})
	}
	return g
}

func (g tangle) Start() int            { return 0 }
func (g tangle) Goal() int             { return len(g) - 1 }
func (g tangle) IsGoal(state int) bool { return state == g.Goal() }

func (g tangle) Successors(state int, add search.AddReal[int]) {
	for _, e := range g[state] {
		add("go", e.To, e.Cost)
	}
}

func (g tangle) Predecessors(state int, add search.AddReal[int]) {
	for _, e := range slices.Concat(g...) {
		if e.To == state {
			add("go", e.From, e.Cost)
		}
	}
}

// ownAlgorithms are as students write them: with stale nodes left in the queue, and with no queue at all.
var ownAlgorithms = []search.Algorithm{
	search.Custom("stale nodes", func(space *search.Space) *search.Node {
		frontier := search.NewQueue((*search.Node).F)
		frontier.Push(space.Start())
		for node := range frontier.Drain() {
			if space.IsGoal(node) {
				return node
			}
			if frontier.Best(node.State) != node {
				continue
			}
			for child := range space.Children(node) {
				if best := frontier.Best(child.State); best == nil || child.G < best.G {
					frontier.Push(child)
				}
			}
		}
		return nil
	}),
	search.Custom("a slice", func(space *search.Space) *search.Node {
		queue := []*search.Node{space.Start()}
		for seen := map[search.StateID]bool{queue[0].State: true}; len(queue) > 0; queue = queue[1:] {
			for child := range space.Children(queue[0]) {
				if space.IsGoal(child) {
					return child
				}
				if !seen[child.State] {
					seen[child.State], queue = true, append(queue, child)
				}
			}
		}
		return nil
	}),
}

type shownFrontier struct {
	Rows    []search.Entry[string]
	Waiting []string
}

// frontiersOf steps through a search for up to 150 expansions. It returns what Run.Frontier has after each, and the last picture.
func frontiersOf[State comparable](t *testing.T, run search.Run[State]) (frontiers []shownFrontier, look any) {
	for {
		var now shownFrontier
		for _, e := range run.Frontier {
			now.Rows = append(now.Rows, search.Entry[string]{State: fmt.Sprint(e.State), Depth: e.Depth, G: e.G, H: min(e.H, 1e300), F: min(e.F, 1e300)})
			now.Waiting = append(now.Waiting, fmt.Sprint(e.State))
		}
		if run.Waiting != len(run.Frontier) {
			t.Fatalf("%d nodes wait, and %d are listed, in\n%v", run.Waiting, len(run.Frontier), run)
		}
		frontiers = append(frontiers[:run.Expanded], now)
		if run.Status != search.Limit || run.Reason != "" || run.Expanded == 150 {
			return frontiers, run.Look()
		}
		next := testenv.Must(run.Advance(t.Context(), 1))(t)
		if next.Expanded == run.Expanded && next.Status == search.Limit && next.Reason == "" { // it gave up without a word
			return frontiers, run.Look()
		}
		run = next
	}
}

func TestThePlayerShowsRunFrontierInEveryFrame(t *testing.T) {
	algorithms := append([]search.Algorithm{
		search.BreadthFirst, search.DepthFirst, search.UniformCost, search.Greedy, search.AStar, search.AStar.WithTies(search.Newest), search.WeightedAStar(2),
		search.Beam(2), search.Bidirectional, search.MM, search.IDAStar, search.IterativeDeepening, search.IBEX, search.RBFS, search.BranchAndBound,
		search.SMAStar(6), search.Focal(1.5), search.ARAStar(3, 1), search.LRTAStar(3, 20), search.HillClimbing(3), search.Annealing(1, 1, 20),
	}, ownAlgorithms...)
	var names []string
	var want [][]shownFrontier
	var cards []any
	add := func(name string, frontiers []shownFrontier, look any) {
		names, want, cards = append(names, name), append(want, frontiers), append(cards, look)
	}
	seeds := uint64(12)
	if testing.Short() {
		seeds = 1
	}
	for seed := range seeds {
		g := newTangle(rand.New(rand.NewPCG(seed, 1)), 30, 90)
		erratic := search.Heuristic[int]{Real: func(state int) float64 { return float64((g.Goal()-state)*7%13) * 0.7 }}
		for _, a := range algorithms {
			frontiers, look := frontiersOf(t, testenv.Must(search.Begin(g, search.Options[int]{Algorithm: a, Heuristic: erratic}))(t))
			add(fmt.Sprint(a, ", seed ", seed), frontiers, look)
		}
		area := testenv.Must(route.Scatter(20, 14, 0.25, int(seed)))(t)
		for _, a := range []search.Algorithm{search.AStar, route.JPS} {
			frontiers, look := frontiersOf(t, testenv.Must(search.Begin(area.Problem(), search.Options[route.Cell]{Algorithm: a}))(t))
			add(fmt.Sprint(a, " on map ", seed), frontiers, look)
		}
	}
	sameRow := func(a, b search.Entry[string]) bool {
		near := func(x, y float64) bool { return math.Abs(x-y) <= 1e-7*math.Abs(y) }
		return a.State == b.State && a.Depth == b.Depth && near(a.G, b.G) && near(a.H, b.H) && near(a.F, b.F)
	}
	for i, got := range probe[[]shownFrontier](t, "frontiers", cards) {
		if len(got) != len(want[i]) {
			t.Fatalf("%s: the player has %d frames, and the run %d", names[i], len(got), len(want[i]))
		}
		for frame, run := range want[i] {
			slices.Sort(run.Waiting)
			slices.Sort(got[frame].Waiting)
			if !slices.Equal(got[frame].Waiting, run.Waiting) || !slices.EqualFunc(got[frame].Rows, run.Rows[:min(len(run.Rows), 12)], sameRow) {
				t.Errorf("%s, after %d expansions: the player has\n%v\nand the run\n%v", names[i], frame, got[frame], run)
				break
			}
		}
	}
}

var (
	discPattern  = regexp.MustCompile(`data-vertex="\d+"><circle cx="([-\d.]+)" cy="([-\d.]+)" r="([\d.]+)"`)
	edgesPattern = regexp.MustCompile(`<path d="([^"]*)"[^>]*data-edges`)
)

func numbersIn(texts []string) (numbers []float64) {
	for _, text := range texts {
		number, _ := strconv.ParseFloat(text, 64)
		numbers = append(numbers, number)
	}
	return numbers
}

// distanceToWay returns how near a line, given as x, y, x, y and so on, comes to a point.
func distanceToWay(way []float64, x, y float64) float64 {
	nearest := math.Inf(1)
	for ; len(way) >= 4; way = way[2:] {
		dx, dy := way[2]-way[0], way[3]-way[1]
		part := max(0, min(1, ((x-way[0])*dx+(y-way[1])*dy)/max(dx*dx+dy*dy, 1e-9)))
		nearest = min(nearest, math.Hypot(way[0]+part*dx-x, way[1]+part*dy-y))
	}
	return nearest
}

func TestAGraphIsLabelledInFull(t *testing.T) {
	airport := route.MustParse(`
		"San Francisco International Airport" "San Francisco International Terminal" 1234.5
		"San Francisco International Terminal" Llanfairpwllgwyngyllgogerychwyrndrobwll 100.25`)
	watched := testenv.Must(search.Watch(t.Context(), route.Romania().Between("Arad", "Bucharest"), search.Options[string]{}))(t)
	drawings := probe[[]string](t, "drawings", []any{watched.Look(), airport.Look().(search.Diagram).Look(), route.Romania().Between("Arad", "Bucharest").Look().(search.Diagram).Look()})
	for i, svg := range slices.Concat(drawings...) {
		if strings.Contains(svg, "zoom in for more labels") {
			t.Errorf("drawing %d lacks some:\n%s", i, svg)
		}
	}
	for _, text := range []string{"Airport<", "Terminal<", "drobwll<", ">1234.5<", ">100.25<"} {
		if !strings.Contains(drawings[1][2], text) {
			t.Errorf("there is no %s in\n%s", text, drawings[1][2])
		}
	}
}

func TestAPathPointsOneWayAndLeadsOnlyToAGoal(t *testing.T) {
	g := route.MustParse("S -- A 1\nA -- G 1\nZ -> S 1")
	look := func(goal string) any {
		return testenv.Must(search.Watch(t.Context(), g.Between("S", goal), search.Options[string]{}))(t).Look()
	}
	path := regexp.MustCompile(`<path d="([^"]*)"[^>]*data-path=""/><path d="([^"]*)"`)
	for i, drawings := range probe[[]string](t, "drawings", []any{look("G"), look("Z")}) {
		match, want := path.FindStringSubmatch(drawings[2]), []int{2, 0}[i]
		if steps, arrows := strings.Count(match[1], "M"), strings.Count(match[2], "M"); steps != want || arrows != want {
			t.Errorf("search %d ends on a path of %d steps and %d arrows, want %d", i, steps, arrows, want)
		}
	}
}

func TestNoEdgePassesThroughANodeThatItDoesNotTouch(t *testing.T) {
	var cards []any
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 2))
		vertices := 6 + 5*int(seed)
		d := search.Diagram{Vertices: vertices, Edges: slices.Values(slices.Concat(newTangle(random, vertices, 3*vertices)...)), Directed: seed%2 == 0}
		for _, position := range []func(int) (x, y float64){
			nil,
			func(v int) (x, y float64) { return float64(v), 0 },
			func(v int) (x, y float64) { return float64(v % 5), float64(v / 5) },
			func(v int) (x, y float64) { return float64(v % 3), float64(v % 4) }, // some share one
			func(int) (x, y float64) { return random.Float64(), random.Float64() },
		} {
			d.Position = position
			cards = append(cards, d.Look())
		}
	}
	for i, drawings := range probe[[]string](t, "drawings", cards) {
		for _, svg := range drawings {
			discs, ways := discPattern.FindAllStringSubmatch(svg, -1), strings.Split(edgesPattern.FindStringSubmatch(svg)[1], "M")[1:]
			if len(discs) != 6+5*(i/5) || len(ways) < len(discs) || strings.Contains(svg, "NaN") {
				t.Fatalf("graph %d has %d nodes and %d edges:\n%s", i, len(discs), len(ways), svg)
			}
			for _, text := range ways {
				way := numbersIn(strings.Fields(strings.ReplaceAll(text, "l", " ")))
				for j := 2; j < len(way); j++ { // all but the first point are steps
					way[j] += way[j-2]
				}
				if lowest := slices.Min(way); lowest < 0 {
					t.Fatalf("graph %d: the edge %v leaves the picture", i, way)
				}
				for _, match := range discs {
					disc := numbersIn(match[1:])
					isEnd := func(end []float64) bool { return math.Hypot(end[0]-disc[0], end[1]-disc[1]) < disc[2]+0.25 }
					if !isEnd(way) && !isEnd(way[len(way)-2:]) && distanceToWay(way, disc[0], disc[1]) < disc[2] {
						t.Fatalf("graph %d: the edge %v passes through the node %v", i, way, disc)
					}
				}
			}
		}
	}
}

func TestAWideTreeKeepsItsLabelsOnPaper(t *testing.T) {
	options := search.Options[string]{Algorithm: search.UniformCost}
	card := testenv.Must(search.Watch(t.Context(), route.MustParse(wideGraph()).Between("start", "goal"), options))(t).Look().(display.Card)
	var data map[string]any
	testenv.OK(t, json.Unmarshal(testenv.Must(json.Marshal(card.Picture.Data))(t), &data))
	data["tree"], card.Picture.Data = true, data
	svg := probe[string](t, "printed", []any{card})[0]
	width := numbersIn(regexp.MustCompile(`width="([\d.]+)"`).FindStringSubmatch(svg)[1:])[0]
	if nodes := strings.Count(svg, "data-node="); nodes != 16 || width > 670 {
		t.Errorf("%d nodes have labels, in a width of %v:\n%s", nodes, width, svg)
	}
}

func TestInAColumnASmallTreeHasLabelsOrSaysWhyNot(t *testing.T) {
	treeOf := func(trip route.GraphProblem) any {
		return testenv.Must(search.Watch(t.Context(), trip, search.Options[string]{Algorithm: search.AStar}))(t).Tree()
	}
	wideAndDeep := wideGraph() + "\nvillage0 -> a 1\na -> b 1\nb -> c 1\nc -> d 1"
	svgs := probe[string](t, "inAColumn", []any{treeOf(route.Romania().Between("Arad", "Bucharest")), treeOf(route.MustParse(wideAndDeep).Between("start", "goal"))})
	const excuse = "no room for labels"
	if nodes := strings.Count(svgs[0], "data-node="); nodes != 11 || strings.Contains(svgs[0], excuse) {
		t.Errorf("%d nodes have labels:\n%s", nodes, svgs[0])
	}
	if !strings.Contains(svgs[1], excuse) {
		t.Errorf("a tree of dots does not say why:\n%s", svgs[1])
	}
}

func wideGraph() string {
	text := "start -> goal 9"
	for i := range 14 {
		text += fmt.Sprintf("\nstart -> village%d 1", i)
	}
	return text
}
