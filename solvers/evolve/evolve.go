// Package evolve finds good weights for any fitness function, with a genetic algorithm.
//
// genetic.go is the algorithm, and fits on a page. For comparison, CMAES runs
// an evolution strategy and reports in the same form.
package evolve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/fault"
	"github.com/puzzlelab/puzzlelab/internal/inputs"
	"github.com/puzzlelab/puzzlelab/internal/parallel"
	"github.com/puzzlelab/puzzlelab/internal/progress"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// A Fitness says how good some weights are: the higher the better. It is called from many
// goroutines at once, and must give the same answer for the same weights.
type Fitness = func(weights []float64) float64

// Options choose how to evolve. A zero field has the value in its comment.
type Options struct {
	Names       []string  // of the weights; they also say how many there are
	Population  int       // 50
	Generations int       // 30, the random first one included
	Start       []float64 // the middle of the first generation: all 0
	Range       float64   // how far from that a weight may begin: 1
	Mutation    float64   // the usual size of a mutation, as a part of Range: 0.2
	Seed        int
	Cores       int    // all
	Name        string // of the run, in charts
}

// maxGenes bounds the weights of a whole population.
const maxGenes = 10_000_000

// withDefaults fills in the zero fields of the options, and checks the rest.
func (o Options) withDefaults() (Options, error) {
	o.Population = cmp.Or(o.Population, 50)
	o.Generations = cmp.Or(o.Generations, 30)
	o.Range = cmp.Or(o.Range, 1)
	o.Mutation = cmp.Or(o.Mutation, 0.2)
	o.Names = slices.Clone(o.Names)
	o.Start = slices.Clone(o.Start)
	if o.Start == nil {
		o.Start = make([]float64, len(o.Names))
	}
	positive := func(x float64) bool { return x > 0 && !math.IsInf(x, 0) }
	switch {
	case len(o.Names) == 0:
		return o, errors.New("there is nothing to evolve: give Options.Names, one for each weight")
	case len(o.Start) != len(o.Names):
		return o, fmt.Errorf("there are %d Names, but %d values in Start", len(o.Names), len(o.Start))
	case o.Population < 4 || o.Population > maxGenes/len(o.Names):
		return o, fmt.Errorf("the Population is %d, but must be from 4 to %d", o.Population, maxGenes/len(o.Names))
	case o.Generations < 0 || !positive(o.Range) || !positive(o.Mutation):
		return o, errors.New("the Generations, Range and Mutation must be positive numbers")
	}
	return o, nil
}

// An Individual is some weights and their fitness.
type Individual struct {
	Weights []float64
	Fitness float64
}

// A Generation sums up a population.
type Generation struct {
	Evaluations int // of the fitness, up to and including this generation
	Best        Individual
	// Median, Low and High are the fitness that a half, a quarter and three quarters are below.
	Median, Low, High float64
	Mean              []float64 // of each weight
}

// A Result is a run taken to some generation. It never changes, and is plain data, so nb.Keep can keep it.
type Result struct {
	Options     Options
	Algorithm   string
	Population  []Individual // of the last generation, the fittest first
	Generations []Generation
	Best        Individual    // of all generations
	Status      search.Status // Finished when it has run the generations asked for, or Interrupted
	Time        time.Duration
}

// Run evolves weights. The same options give the same evolution on any number of cores.
// If the context ends, it returns the generations that are complete.
func Run(ctx context.Context, fitness Fitness, options Options) (Result, error) {
	options, err := options.withDefaults()
	if err != nil {
		return Result{}, err
	}
	return Result{Options: options, Algorithm: genetic}.Advance(ctx, fitness, options.Generations)
}

// Begin returns the first generation, which is random.
func Begin(ctx context.Context, fitness Fitness, options Options) (Result, error) {
	options.Generations = 1
	return Run(ctx, fitness, options)
}

// Step returns the evolution a generation later. Stepping gives just what Run gives.
func (e Result) Step(ctx context.Context, fitness Fitness) (Result, error) {
	return e.Advance(ctx, fitness, 1)
}

// Advance returns the evolution so many generations later.
func (e Result) Advance(ctx context.Context, fitness Fitness, generations int) (_ Result, err error) {
	if e.Algorithm != genetic || generations < 0 {
		return e, errors.New("only an evolution from Run or Begin can advance, and only forward")
	}
	defer fault.Catch(&err)
	m := newMonitor(ctx, e, len(e.Generations)+generations)
	defer m.stop()
	for range generations {
		survivors, children := m.current().breed()
		if !evaluate(ctx, fitness, children, e.Options.Cores) {
			break
		}
		m.record(slices.Concat(survivors, children), len(children))
	}
	return m.result(ctx), nil
}

// evaluate fills in the fitness of each individual, and reports false if the context ended first.
func evaluate(ctx context.Context, fitness Fitness, all []Individual, cores int) bool {
	parallel.Each(parallel.Cores(cores), len(all), func(_, i int) {
		if ctx.Err() == nil {
			all[i].Fitness = checkedFitness(fitness, all[i].Weights)
		}
	})
	return ctx.Err() == nil
}

// checkedFitness calls a user's fitness function. It turns a panic or a NaN into a Fault that names the weights.
func checkedFitness(fitness Fitness, weights []float64) (value float64) {
	defer func() {
		if cause := recover(); cause != nil {
			panic(&fault.Fault{What: fmt.Sprintf("the fitness function failed (%v)", cause), State: weights})
		}
	}()
	value = fitness(slices.Clone(weights))
	if math.IsNaN(value) {
		panic("it gave NaN")
	}
	return value
}

// A monitor holds an evolution as it grows, and shows its progress.
type monitor struct {
	latest  atomic.Pointer[Result]
	started time.Time
	stop    func()
}

func newMonitor(ctx context.Context, e Result, generations int) *monitor {
	inputs.NoteSeed("evolve", e.Options.Seed)
	m := &monitor{started: time.Now()}
	e.Generations = slices.Clip(e.Generations) // so that adding to them leaves the caller's alone
	e.Status = ""                              // however it ended before, it is under way again
	m.latest.Store(&e)
	m.stop = progress.Watch(ctx, func() progress.Report { return m.current().report(generations) })
	return m
}

func (m *monitor) current() Result { return *m.latest.Load() }

// record adds a generation, of which so many individuals are new.
func (m *monitor) record(population []Individual, evaluated int) {
	e := m.current()
	slices.SortFunc(population, func(a, b Individual) int {
		return cmp.Or(cmp.Compare(b.Fitness, a.Fitness), slices.Compare(a.Weights, b.Weights))
	})
	below := func(quarters int) float64 { return population[(len(population)-1)*(4-quarters)/4].Fitness }
	g := Generation{
		Evaluations: e.Evaluations() + evaluated,
		Best:        population[0],
		Low:         below(1),
		Median:      below(2),
		High:        below(3),
		Mean:        make([]float64, len(e.Options.Names)),
	}
	for _, individual := range population {
		for i, weight := range individual.Weights {
			g.Mean[i] += weight / float64(len(population))
		}
	}
	if len(e.Generations) == 0 || g.Best.Fitness > e.Best.Fitness {
		e.Best = g.Best
	}
	e.Population = population
	e.Generations = append(e.Generations, g)
	m.latest.Store(&e)
}

func (m *monitor) result(ctx context.Context) Result {
	e := m.current()
	e.Time += time.Since(m.started)
	e.Status = search.Finished
	if ctx.Err() != nil {
		e.Status = search.Interrupted
	}
	return e
}

// Evaluations returns how many times the fitness has been computed.
func (e Result) Evaluations() int {
	if len(e.Generations) == 0 {
		return 0
	}
	return e.Generations[len(e.Generations)-1].Evaluations
}
