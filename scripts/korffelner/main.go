// Korffelner solves Korf and Felner's 50 24-puzzles as a stored experiment, the cheapest first.
// It made the stores that notebook 13 shows. Stop it at any time: the same command goes on.
//
//	go build -o korffelner ./scripts/korffelner
//	./korffelner notebooks/data/korf-felner-2002.csv FOLDER
//
// One board runs at a time, on all cores, so that the measure cpu_seconds is that board's alone.
package main

import (
	"context"
	"encoding/csv"
	"fmt"
	"log"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/must"
	"github.com/puzzlelab/puzzlelab/solvers/experiment"
	"github.com/puzzlelab/puzzlelab/solvers/tiles"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: korffelner PUBLISHED.csv FOLDER")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	study := experiment.Experiment[tiles.Board, tiles.Options]{
		Name: "korf-felner", Folder: os.Args[2], Version: "1", Cores: 1,
		Configurations: []tiles.Options{{}}, ConfigurationNames: []string{"default"},
		InstanceNames: boardNumbers(os.Args[1]),
		Solve:         solve,
	}
	for _, number := range study.InstanceNames {
		study.Instances = append(study.Instances, tiles.KorfFelner(must.Get(strconv.Atoi(number))))
	}
	must.Get(tiles.BuildHardTables(ctx))
	must.Get(tiles.BestDatabase.Tables(ctx, study.Instances[0].Puzzle()))
	fmt.Println(must.Get(study.Run(ctx)))
}

// boardNumbers returns the first column of the published table.
func boardNumbers(path string) (numbers []string) {
	file := must.Get(os.Open(path))
	defer file.Close()
	table := csv.NewReader(file)
	table.Comment = '#'
	for _, row := range must.Get(table.ReadAll())[1:] {
		numbers = append(numbers, row[0])
	}
	return numbers
}

func solve(ctx context.Context, t experiment.Trial[tiles.Board, tiles.Options]) (experiment.Outcome, error) {
	before := processorTime()
	result, err := tiles.Solve(ctx, t.Instance, t.Configuration)
	if err != nil {
		return experiment.Outcome{}, err
	}
	outcome := experiment.OutcomeOf(result.Stats)
	outcome.Answer, outcome.Detail = result.Moves, result.Plan.Ends()
	outcome.Measures["moves"] = float64(result.Length())
	outcome.Measures["cpu_seconds"] = (processorTime() - before).Seconds()
	if n := len(result.Iterations); n > 0 {
		outcome.Measures["last_nodes"] = float64(result.Iterations[n-1].Generated)
	}
	delete(outcome.Measures, "cost") // it is the moves
	return outcome, nil
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		log.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
