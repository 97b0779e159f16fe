package cli

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/puzzlelab/puzzlelab/solvers/experiment"
	"github.com/puzzlelab/puzzlelab/solvers/route"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

type routeCommand struct {
	File      string        `arg:"" help:"A graph or a map; - is standard input."`
	Scen      string        `placeholder:"FILE" help:"The queries: a .scen file for a map, or a start and a goal on each line for a graph."`
	From      string        `placeholder:"A" help:"The start: a node's name, or a cell's X,Y. Without this and --to, a route goes from a map's S to its G."`
	To        string        `placeholder:"B" help:"The goal."`
	Algorithm string        `placeholder:"NAME" help:"astar (the default), dijkstra, jps, jps+, bfs, dfs, greedy or bidirectional."`
	Heuristic string        `placeholder:"NAME" help:"zero, given, straight, manhattan, octile, euclidean, landmarks or landmarks-N (default: the graph's or the map's own)."`
	Neighbors string        `enum:",4,8,hex" default:"" placeholder:"4|8|hex" help:"Those of a map's cells (default: the file's, or else 8)."`
	Directed  bool          `help:"The edges of a list go one way."`
	Nodes     string        `placeholder:"FILE" help:"A graph's positions or estimates: a DIMACS .co file, or a table such as name,x,y,h."`
	Cores     int           `placeholder:"N" help:"The most cores to use for many queries (default: all)."`
	MaxTime   time.Duration `placeholder:"30s" help:"Stop a query after so long."`
	JSON      bool          `name:"json" help:"Write a line of JSON for each query."`
}

func routeOptions(algorithm, heuristic string) (options route.Options, err error) {
	var isKnown bool
	options.Algorithm, isKnown = map[string]search.Algorithm{
		"astar": search.AStar, "a*": search.AStar, "dijkstra": search.UniformCost, "jps": route.JPS, "jps+": route.JPSPlus,
		"bfs": search.BreadthFirst, "dfs": search.DepthFirst, "greedy": search.Greedy, "bidirectional": search.Bidirectional,
	}[cmp.Or(strings.ToLower(algorithm), "astar")]
	if !isKnown {
		return options, fmt.Errorf("there is no algorithm %q: use astar, dijkstra, jps, jps+, bfs, dfs, greedy or bidirectional", algorithm)
	}
	if heuristic != "" {
		options.Heuristic, err = route.ParseHeuristic(heuristic)
	}
	return options, err
}

func (r routeCommand) Run(c call) error {
	options, err := routeOptions(r.Algorithm, r.Heuristic)
	switch {
	case err != nil:
		return err
	case r.Heuristic != "" && !options.Algorithm.Informed():
		return fmt.Errorf("%s uses no heuristic", r.Algorithm)
	case (r.From == "") != (r.To == "") || r.Scen != "" && r.From != "":
		return errors.New("give either --scen, or both --from and --to")
	}
	options.Cores, options.Limits.Time = r.Cores, r.MaxTime
	problems, err := r.load()
	if err != nil {
		return err
	}
	if r.Scen == "" {
		err = r.solveOne(c, problems[0], options)
	} else {
		err = r.solveAll(c, problems, options)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", r.File, err)
	}
	return c.ctx.Err()
}

func (r routeCommand) load() ([]route.Problem, error) {
	world, err := route.LoadEither(r.File, r.Directed)
	if err != nil {
		return nil, err
	}
	if m, isMap := world.(route.Map); isMap {
		return r.problemsOnMap(m)
	}
	return r.problemsOnGraph(world.(route.Graph))
}

func (r routeCommand) problemsOnGraph(g route.Graph) (_ []route.Problem, err error) {
	switch {
	case r.Neighbors != "":
		return nil, fmt.Errorf("--neighbors is for a map, and %s is a graph", r.File)
	case r.Scen == "" && r.From == "":
		return nil, errors.New("give either --scen, or both --from and --to")
	case r.Nodes != "":
		if g, err = g.LoadNodes(r.Nodes); err != nil {
			return nil, err
		}
	}
	if g.Caveat() != "" && (r.JSON || r.Scen != "") { // otherwise the result says it
		fmt.Fprintf(os.Stderr, "puzzlelab: %s: %s\n", r.File, g.Caveat())
	}
	if r.Scen == "" {
		return []route.Problem{g.Between(r.From, r.To)}, nil
	}
	queries, err := g.LoadQueries(r.Scen)
	return asProblems(queries), err
}

func (r routeCommand) problemsOnMap(m route.Map) ([]route.Problem, error) {
	if r.Directed || r.Nodes != "" {
		return nil, fmt.Errorf("--directed and --nodes are for a graph, and %s is a map", r.File)
	}
	if r.Neighbors != "" {
		m = m.WithNeighborhood(map[string]route.Neighborhood{"4": route.Four, "8": route.Eight, "hex": route.Hexagons}[r.Neighbors])
	}
	switch {
	case r.Scen != "":
		scenario, err := m.LoadScenario(r.Scen)
		return asProblems(scenario), err
	case r.From == "":
		return []route.Problem{m.Problem()}, nil
	}
	start, errStart := parseCell(r.From)
	goal, errGoal := parseCell(r.To)
	return []route.Problem{m.Between(start, goal)}, cmp.Or(errStart, errGoal)
}

func asProblems[P route.Problem](list []P) []route.Problem {
	problems := make([]route.Problem, len(list))
	for i, problem := range list {
		problems[i] = problem
	}
	return problems
}

func parseCell(text string) (c route.Cell, err error) {
	numbers := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("(), ", r) })
	var errX, errY error
	if len(numbers) == 2 {
		c.X, errX = strconv.Atoi(numbers[0])
		c.Y, errY = strconv.Atoi(numbers[1])
	}
	if len(numbers) != 2 || errX != nil || errY != nil {
		return c, fmt.Errorf("%q is not a cell such as 12,5, with x and y from 0 at the top left", text)
	}
	return c, nil
}

// A routeRecord is a line of --json.
type routeRecord struct {
	Reachable *bool         `json:"reachable"` // null if the search was stopped
	Cost      *float64      `json:"cost"`      // null without a route
	Expanded  int64         `json:"expanded"`
	Seconds   float64       `json:"seconds"`
	Generated int64         `json:"generated"`
	Optimal   bool          `json:"optimal"`
	Status    search.Status `json:"status"`
	Search    string        `json:"search"`
	Reason    string        `json:"reason,omitempty"`
	Differs   bool          `json:"differs,omitempty"` // from the scenario's length
	Route     []any         `json:"route,omitempty"`   // of a single query
}

func routeRecordOf(a route.Answer) routeRecord {
	record := routeRecord{
		Expanded: a.Expanded, Seconds: a.Time.Seconds(), Generated: a.Generated, Optimal: a.Optimal,
		Status: a.Status, Search: a.Search, Reason: a.Reason, Differs: a.Differs,
	}
	switch a.Status {
	case search.Solved:
		record.Reachable, record.Cost = new(true), &a.Cost
	case search.Unsolvable:
		record.Reachable = new(false)
	default:
	}
	return record
}

func (r routeCommand) solveOne(c call, problem route.Problem, options route.Options) error {
	result, err := route.Solve(c.ctx, problem, options)
	if err != nil {
		return err
	}
	if !r.JSON {
		_, err = fmt.Println(result)
		return err
	}
	record := routeRecordOf(result.Answer())
	for _, name := range result.Nodes {
		record.Route = append(record.Route, name)
	}
	for _, cell := range result.Cells {
		record.Route = append(record.Route, [2]int{cell.X, cell.Y})
	}
	return json.NewEncoder(os.Stdout).Encode(record)
}

func (r routeCommand) solveAll(c call, problems []route.Problem, options route.Options) error {
	answers, err := route.SolveAll(c.ctx, problems, options)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(os.Stdout)
	lines := json.NewEncoder(out)
	for i, a := range answers {
		switch {
		case r.JSON:
			if err := lines.Encode(routeRecordOf(a)); err != nil {
				return err
			}
		case a.Status == search.Solved:
			fmt.Fprintf(out, "%v: cost %.10g, %d expanded%s\n", problems[i], a.Cost, a.Expanded, difference(problems[i], a))
		case a.Status == search.Unsolvable:
			fmt.Fprintf(out, "%v: no route. %s\n", problems[i], a.Reason)
		default:
			fmt.Fprintf(out, "%v: stopped (%s)\n", problems[i], a.Status)
		}
	}
	if !r.JSON {
		fmt.Fprintf(out, "\n%v\n", answers)
	}
	return out.Flush()
}

// difference gives a scenario's length, if an answer has another.
func difference(problem route.Problem, a route.Answer) string {
	if query, isQuery := problem.(route.Query); isQuery && a.Differs {
		return fmt.Sprintf(", but the scenario has %v", query.Length)
	}
	return ""
}

type routeExperiment struct {
	Files     []string `arg:"" help:"Moving AI scenarios, with their maps beside them or where they say."`
	Algorithm []string `sep:"none" placeholder:"NAME" help:"An algorithm as route takes it. Give it once for each (default: astar)."`
	Heuristic []string `sep:"none" placeholder:"NAME" help:"A heuristic as route takes it. Give it once for each, and every algorithm that uses one runs with each."`
	MaxNodes  int64    `placeholder:"N" help:"Stop a run after so many nodes."`
	experimentFlags
}

func (r routeExperiment) Run(c call) error {
	e := experiment.Routes{Limits: search.Limits{Nodes: r.MaxNodes}}
	for _, algorithm := range orUsual(r.Algorithm) {
		for _, heuristic := range orUsual(r.Heuristic) {
			options, err := routeOptions(algorithm, heuristic)
			if err != nil {
				return err
			}
			if e.Configurations = append(e.Configurations, options); !options.Algorithm.Informed() {
				break
			}
		}
	}
	for _, file := range r.Files {
		scenario, err := route.LoadScenario(file)
		if err != nil {
			return err
		}
		e.Instances = append(e.Instances, scenario.Problems()...)
		for _, query := range scenario {
			e.InstanceNames = append(e.InstanceNames, fmt.Sprintf("%s:%d", filepath.Base(file), query.Line))
		}
	}
	return runExperiment(c, r.experimentFlags, e, r.Files[0], "expanded")
}

// orUsual returns some names, or the empty one that stands for the default.
func orUsual(names []string) []string {
	if names == nil {
		return []string{""}
	}
	return names
}
