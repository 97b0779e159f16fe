package evolve

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/puzzlelab/puzzlelab/internal/fault"
)

// CMAES is Run with the covariance matrix adaptation evolution strategy. It draws each
// generation from a bell-shaped cloud, which it then moves and stretches toward the fittest.
// The first cloud is round, and has a standard deviation of half of Options.Range.
// It has no use for Options.Mutation, and its result cannot Advance.
func CMAES(ctx context.Context, fitness Fitness, options Options) (_ Result, err error) {
	options, err = options.withDefaults()
	if err != nil {
		return Result{}, err
	}
	defer fault.Catch(&err)
	m := newMonitor(ctx, Result{Options: options, Algorithm: "CMA-ES"}, options.Generations)
	defer m.stop()
	random := rand.New(rand.NewPCG(uint64(options.Seed), 0))
	c := newCloud(options)
	for range options.Generations {
		population, samples := c.draw(options.Population, random)
		if !evaluate(ctx, fitness, population, options.Cores) {
			break
		}
		slices.SortStableFunc(samples, func(a, b sample) int { return cmp.Compare(b.Fitness, a.Fitness) })
		c.adapt(samples)
		m.record(population, len(population))
	}
	return m.result(ctx), nil
}

// A cloud is a normal distribution: a sample is mean + stepSize·L·z, where z is standard normal and L·Lᵀ is the covariance.
//
// The updates are those of Hansen's "The CMA Evolution Strategy: A Tutorial", with the covariance
// kept as its Cholesky factor L. Gonum's optimize.CmaEsChol is no substitute: it leaves the step
// size out of its samples, so its cloud shrinks just when it should grow, and stalls on a slope.
type cloud struct {
	rates
	mean       *mat.VecDense
	stepSize   float64
	covariance mat.Cholesky

	// A path is a fading sum of the mean's moves. It is long if they agree, and short if they cancel.
	shapePath *mat.VecDense // of the steps L·z, for the covariance
	sizePath  *mat.VecDense // of the noise z, for the step size
}

// A sample is an individual, with the random numbers that made it.
type sample struct {
	*Individual
	noise, step *mat.VecDense // z and L·z
}

// rates say how quickly a cloud learns. The comments have the tutorial's symbols.
type rates struct {
	shares    []float64 // w: the say that each of the fitter half has, which add up to 1
	parents   float64   // μeff: how many equal shares that amounts to
	shapeFade float64   // cc: how much of the shape's path a generation replaces
	sizeFade  float64   // cσ: the same for the size's path
	rankOne   float64   // c1: how much of the covariance comes from the path
	rankMu    float64   // cμ: how much of it comes from this generation's steps
	damping   float64   // dσ: slows changes of the step size
}

func newRates(dimensions, population int) (r rates) {
	r.shares = make([]float64, population/2)
	var sum, sumOfSquares float64
	for i := range r.shares {
		r.shares[i] = math.Log(float64(population+1)/2) - math.Log(float64(i+1))
		sum += r.shares[i]
	}
	for i := range r.shares {
		r.shares[i] /= sum
		sumOfSquares += r.shares[i] * r.shares[i]
	}
	const mostReplaced = 0.99 // a Cholesky factor cannot be scaled to nothing
	n, mu := float64(dimensions), 1/sumOfSquares
	r.parents = mu
	r.shapeFade = (4 + mu/n) / (n + 4 + 2*mu/n)
	r.sizeFade = (mu + 2) / (n + mu + 5)
	r.rankOne = 2 / ((n+1.3)*(n+1.3) + mu)
	r.rankMu = min(mostReplaced-r.rankOne, 2*(mu-2+1/mu)/((n+2)*(n+2)+mu))
	r.damping = 1 + 2*max(0, math.Sqrt((mu-1)/(n+1))-1) + r.sizeFade
	return r
}

func newCloud(o Options) *cloud {
	n := len(o.Start)
	c := &cloud{
		rates:     newRates(n, o.Population),
		mean:      mat.NewVecDense(n, slices.Clone(o.Start)),
		stepSize:  o.Range / 2,
		shapePath: mat.NewVecDense(n, nil),
		sizePath:  mat.NewVecDense(n, nil),
	}
	c.covariance.Factorize(mat.NewDiagDense(n, slices.Repeat([]float64{1}, n)))
	return c
}

// draw returns a generation whose fitness is not yet known, and a sample that points to each of its individuals.
func (c *cloud) draw(size int, random *rand.Rand) ([]Individual, []sample) {
	n := c.mean.Len()
	population, samples := make([]Individual, size), make([]sample, size)
	for i := range samples {
		s := sample{Individual: &population[i], noise: mat.NewVecDense(n, nil), step: mat.NewVecDense(n, nil)}
		for j := range n {
			s.noise.SetVec(j, random.NormFloat64())
		}
		s.step.MulVec(c.covariance.RawU().T(), s.noise)
		s.Weights = make([]float64, n)
		mat.NewVecDense(n, s.Weights).AddScaledVec(c.mean, c.stepSize, s.step)
		samples[i] = s
	}
	return population, samples
}

// adapt moves the cloud toward the fitter half of some samples, which are in order, and then changes its shape and its size.
func (c *cloud) adapt(samples []sample) {
	n := c.mean.Len()
	meanNoise, meanStep := mat.NewVecDense(n, nil), mat.NewVecDense(n, nil)
	for i, share := range c.shares {
		meanNoise.AddScaledVec(meanNoise, share, samples[i].noise)
		meanStep.AddScaledVec(meanStep, share, samples[i].step)
	}
	c.mean.AddScaledVec(c.mean, c.stepSize, meanStep)
	c.extend(c.shapePath, c.shapeFade, meanStep)
	c.extend(c.sizePath, c.sizeFade, meanNoise)
	c.reshape(samples)
	c.resize()
}

// extend adds a move to a path, scaled so that random moves would keep the path's usual length.
func (c *cloud) extend(path *mat.VecDense, fade float64, move *mat.VecDense) {
	path.ScaleVec(1-fade, path)
	path.AddScaledVec(path, math.Sqrt(fade*(2-fade)*c.parents), move)
}

// extreme bounds the step size and the covariance, which would otherwise underflow on a top and overflow on an endless slope.
const extreme = 1e50

// reshape stretches the cloud along its path, and along the steps that did well.
func (c *cloud) reshape(samples []sample) {
	var next mat.Cholesky
	next.Scale(1-c.rankOne-c.rankMu, &c.covariance)
	next.SymRankOne(&next, c.rankOne, c.shapePath)
	for i, share := range c.shares {
		next.SymRankOne(&next, c.rankMu*share, samples[i].step)
	}
	for i := range c.mean.Len() {
		if width := next.RawU().At(i, i); !(1/extreme < width && width < extreme) {
			return
		}
	}
	c.covariance = next
}

// resize grows the cloud if its path is longer than a random walk's, and shrinks it if that is shorter.
func (c *cloud) resize() {
	n := float64(c.mean.Len())
	randomLength := math.Sqrt(n) * (1 - 1/(4*n) + 1/(21*n*n))
	c.stepSize *= math.Exp(c.sizeFade / c.damping * (c.sizePath.Norm(2)/randomLength - 1))
	c.stepSize = min(max(c.stepSize, 1/extreme), extreme)
}
