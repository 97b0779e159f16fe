package route_test

import (
	"context"
	"fmt"

	"github.com/puzzlelab/puzzlelab/solvers/route"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

func ExampleRomania() {
	result, _ := route.Solve(context.Background(), route.Romania().Between("Arad", "Bucharest"), route.Options{})
	fmt.Println(result.Nodes, result.Cost)
	// Output: [Arad Sibiu Rimnicu Vilcea Pitesti Bucharest] 418
}

func ExampleNewGraph() {
	roads, _ := route.NewGraph([]route.Edge{{From: "S", To: "G", Cost: 2, OneWay: true}})
	back, _ := route.Solve(context.Background(), roads.Between("G", "S"), route.Options{})
	fmt.Println(back.Status)
	// Output: unsolvable
}

func ExampleLoad() {
	roads, err := route.Load("roads.csv")
	fmt.Println(roads.Nodes(), err)
}

// A diagonal step costs √2.
func ExampleParseMap() {
	field, _ := route.ParseMap("S..\n..G")
	result, _ := route.Solve(context.Background(), field.Problem(), route.Options{})
	fmt.Printf("%.3f\n", result.Cost)
	// Output: 2.414
}

// Jump point search finds a route as short as that of A*, and expands fewer nodes.
func ExampleMaze() {
	maze, _ := route.Maze(40, 40, 3, 1)
	plain, _ := route.Solve(context.Background(), maze.Problem(), route.Options{})
	jumping, _ := route.Solve(context.Background(), maze.Problem(), route.Options{Algorithm: route.JPS})
	fmt.Printf("%.2f %.2f %v\n", plain.Cost, jumping.Cost, jumping.Expanded < plain.Expanded)
	// Output: 162.23 162.23 true
}

func ExampleSolveAll() {
	roads := route.Romania()
	answers, _ := route.SolveAll(context.Background(), []route.GraphProblem{roads.Between("Arad", "Sibiu"), roads.Between("Arad", "Bucharest")}, route.Options{})
	fmt.Println(answers[0].Cost, answers[1].Cost)
	// Output: 140 418
}

func ExampleCompare() {
	trips := []route.GraphProblem{route.Romania().Between("Arad", "Bucharest")}
	comparison, _ := route.Compare(context.Background(), trips, route.Options{Algorithm: search.UniformCost}, route.Options{Algorithm: search.AStar})
	fmt.Println(comparison)
}

// The estimate for Sibiu is more than the true 278.
func ExampleCheck() {
	gloomy, _ := route.Romania().WithEstimates(map[string]float64{"Sibiu": 400})
	verdict, _ := route.Check(context.Background(), gloomy.Between("Arad", "Bucharest"))
	fmt.Println(verdict.Sound())
	// Output: false
}

func ExampleLandmarks() {
	trip := route.Romania().Between("Arad", "Bucharest").With(route.Landmarks(2))
	result, _ := route.Solve(context.Background(), trip, route.Options{})
	fmt.Println(result.Cost, result.Optimal)
	// Output: 418 true
}
