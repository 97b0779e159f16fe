package experiment

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/puzzlelab/puzzlelab/internal/fingerprint"
	"github.com/puzzlelab/puzzlelab/internal/home"
	"github.com/puzzlelab/puzzlelab/internal/inputs"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// maxRuns is as many as fit in a few gigabytes.
const maxRuns = 10_000_000

// A plan is an experiment with its types and defaults settled. Its runs are
// numbered with the seeds changing fastest, and the instances slowest.
type plan struct {
	name, dir string
	variable  string // that holds the experiment in a cell, if one does
	instances []member
	setups    []setup
	seeds     []int
	limits    search.Limits
	retry     bool
	slurm     Slurm
	solve     func(ctx context.Context, instance, setup, seed int, limits search.Limits) (Outcome, error)
	id        func() id
	first     map[key]int32 // the first run that has each key; equal instances or configurations share their runs
}

// An id is a fingerprint, cut to where a million of them have one chance in 30 million of a clash.
type id uint64

func idOf(sum fingerprint.Sum) id { return id(binary.BigEndian.Uint64(sum[:])) }

func (i id) String() string { return string(i.appendTo(nil)) }

type member struct {
	name string
	id   id
}

// A setup is a configuration with the limits and the code that run it.
type setup struct {
	member
	needs
}

// needs say how a configuration's runs may share a machine.
type needs struct {
	cores     int  // 1, if zero
	serial    bool // no two may overlap
	keepsTime bool // it stops at Limits.Time by itself
	hungry    bool // it keeps states, up to a limit that measures the whole heap
}

// A domain is how the library runs one of its own puzzles.
type domain[I, C any] struct {
	source   string // the file of this package from which all its code is reached
	solve    func(context.Context, Trial[I, C]) (Outcome, error)
	describe func(C) (name string, n needs)
	check    func(search.Limits) error
}

func (e *Experiment[I, C]) domain() (domain[I, C], error) {
	for _, known := range []any{tilesDomain, automataDomain, hexDomain} {
		d, ok := known.(domain[I, C])
		if ok && e.Solve == nil {
			return d, d.check(e.Limits)
		}
		if ok {
			return domain[I, C]{solve: e.Solve, describe: func(c C) (string, needs) {
				name, n := d.describe(c)
				return name, needs{cores: n.cores, serial: n.serial}
			}}, nil
		}
	}
	if e.Solve == nil {
		return domain[I, C]{}, fmt.Errorf("it needs a Solve function for a %v and a %v", reflect.TypeFor[I](), reflect.TypeFor[C]())
	}
	return domain[I, C]{solve: e.Solve, describe: func(c C) (string, needs) { return nameOf(c), needs{} }}, nil
}

func (e *Experiment[I, C]) dir() (string, error) {
	if e.Name == "" || strings.HasPrefix(e.Name, ".") || strings.ContainsAny(e.Name, "/\\\x00") {
		return "", fmt.Errorf("an experiment needs a Name that can be a folder's, not %q", e.Name)
	}
	return filepath.Abs(filepath.Join(cmp.Or(e.Folder, os.Getenv(home.ExperimentsVariable), "experiments"), e.Name))
}

func (e *Experiment[I, C]) plan() (_ *plan, err error) {
	p := &plan{name: e.Name, variable: fingerprint.Variable(e), seeds: e.Seeds, limits: e.Limits, retry: e.Retry, slurm: e.Slurm}
	if p.dir, err = e.dir(); err != nil {
		return nil, err
	}
	if err := e.fill(p); err != nil {
		return nil, fmt.Errorf("the experiment %s: %w", e.Name, err)
	}
	p.id, p.first = sync.OnceValue(p.identify), make(map[key]int32, p.size())
	for run := p.size() - 1; run >= 0; run-- {
		p.first[p.key(run)] = int32(run)
	}
	if inputs.Reporting() {
		inputs.Note{Kind: inputs.Experiment, Name: e.Name, Value: fmt.Sprintf("%s × %s, fingerprint %v",
			words.Count(len(p.instances), "instance"), words.Count(len(p.setups), "configuration"), p.id())}.Write()
		for _, seed := range e.Seeds {
			inputs.NoteSeed(e.Name, seed)
		}
	}
	return p, nil
}

func (e *Experiment[I, C]) fill(p *plan) error {
	configurations := e.Configurations
	if len(configurations) == 0 {
		configurations = make([]C, 1)
	}
	if len(p.seeds) == 0 {
		p.seeds = []int{0}
	}
	d, err := e.domain()
	switch runs := len(e.Instances) * len(configurations) * len(p.seeds); {
	case err != nil:
		return err
	case runs == 0:
		return errors.New("it has no instances")
	case runs > maxRuns:
		return fmt.Errorf("it has %s, and the limit is %s", words.Count(runs, "run"), words.Count(maxRuns, "run"))
	case e.Cores < 0 || e.Slurm.Tasks < 0:
		return errors.New("cores and tasks cannot be negative")
	case len(slices.Compact(slices.Sorted(slices.Values(p.seeds)))) < len(p.seeds):
		return errors.New("a seed is listed twice")
	}
	p.solve = func(ctx context.Context, instance, setup, seed int, limits search.Limits) (Outcome, error) {
		return d.solve(ctx, Trial[I, C]{e.Instances[instance], configurations[setup], seed, limits})
	}

	p.setups = make([]setup, len(configurations))
	instanceNames, errInstances := names(e.InstanceNames, len(e.Instances), "instance", func(i int) string { return instanceName(e.Instances, i) })
	setupNames, errSetups := names(e.ConfigurationNames, len(configurations), "configuration", func(i int) (name string) {
		name, _ = d.describe(configurations[i])
		return name
	})
	if err := cmp.Or(errInstances, errSetups, e.Limits.Check()); err != nil {
		return err
	}

	// Each part has a hasher of its own, so that it depends on no source but that which it uses.
	var unseen error
	sumOf := func(h *fingerprint.Hasher, more ...string) string {
		unseen = cmp.Or(unseen, h.Unseen)
		return sourceOf(append(slices.Collect(maps.Keys(h.Packages)), more...))
	}
	h := fingerprint.New()
	p.instances = make([]member, len(e.Instances))
	for i, sum := range fingerprint.Each(h, e.Instances, 0, p.variable, "Instances") {
		p.instances[i] = member{instanceNames[i], idOf(sum)}
	}
	solve := fingerprint.Each(h, []any{e.Solve}, 0, p.variable, "Solve")
	shared := fmt.Sprintf("%x %q %v %v %+v %q", solve, sumOf(h, d.source), reflect.TypeFor[I](), reflect.TypeFor[C](), e.Limits, e.Version)
	for i := range configurations {
		h := fingerprint.New()
		own := fingerprint.Each(h, configurations[i:i+1], i, p.variable, "Configurations")
		p.setups[i].member = member{setupNames[i], idOf(sha256.Sum256(fmt.Appendf(nil, "%s %x %q", shared, own, sumOf(h))))}
		_, p.setups[i].needs = d.describe(configurations[i])
	}
	if unseen != nil && e.Version == "" {
		return fmt.Errorf("its stored runs could go stale unnoticed, because %w. Or give it a Version, and change that whenever what cannot be seen changes", unseen)
	}
	return nil
}

// names returns the given names or else the usual ones. Results are grouped by name, so each is different.
func names(given []string, n int, noun string, usual func(int) string) ([]string, error) {
	if given != nil && len(given) != n {
		return nil, fmt.Errorf("it has %s but %s for them", words.Count(n, noun), words.Count(len(given), "name"))
	}
	all, taken := make([]string, n), map[string]bool{}
	for i := range all {
		if given != nil {
			all[i] = given[i]
		} else {
			all[i] = usual(i)
		}
		number := strconv.Itoa(i + 1)
		if all[i] = cmp.Or(strings.ToValidUTF8(all[i], "\uFFFD"), number); all[i] == number && len(taken) == 0 {
			continue // plain numbers cannot clash, and there may be millions
		}
		for j := len(taken); j < i; j++ {
			taken[all[j]] = true
		}
		for taken[all[i]] {
			all[i] += " #" + number
		}
		taken[all[i]] = true
	}
	return all, nil
}

// instanceName lets a number or a short text name itself. Any other instance goes by its place, from 1.
func instanceName[I any](instances []I, i int) string {
	if kind := reflect.TypeFor[I]().Kind(); kind > reflect.Float64 && kind != reflect.String {
		return ""
	}
	return nameOf(instances[i])
}

// nameOf returns a value as fmt writes it, or "" if that is long or differs from process to process.
func nameOf(value any) string {
	const longest = 60
	name := fmt.Sprintf("%+v", value)
	if reflect.ValueOf(value).Kind() == reflect.Struct && strings.HasPrefix(name, "{") {
		name = strings.TrimSuffix(name[1:], "}")
	}
	if len(name) > longest || strings.Contains(name, "0x") || strings.Contains(name, "\n") {
		return ""
	}
	return name
}

// identify covers all that a task must agree on.
func (p *plan) identify() id {
	data := fmt.Append(nil, p.seeds)
	add := func(m member) { data = append(append(m.id.appendTo(data), m.name...), 0) }
	for _, instance := range p.instances {
		add(instance)
	}
	for _, setup := range p.setups {
		add(setup.member)
	}
	return idOf(sha256.Sum256(data))
}

func (p *plan) size() int { return len(p.instances) * len(p.setups) * len(p.seeds) }

// at returns the places of a run's instance and setup, and its seed.
func (p *plan) at(run int) (instance, setup, seed int) {
	return run / len(p.seeds) / len(p.setups), run / len(p.seeds) % len(p.setups), p.seeds[run%len(p.seeds)]
}

// A key finds a stored run.
type key struct {
	instance, setup id
	seed            int
}

func (p *plan) key(run int) key {
	instance, setup, seed := p.at(run)
	return key{p.instances[instance].id, p.setups[setup].id, seed}
}

// named returns a run with the names that it has in this plan.
func (p *plan) named(run int, r Run) Run {
	instance, setup, seed := p.at(run)
	r.Instance, r.Configuration, r.Seed = p.instances[instance].name, p.setups[setup].name, seed
	return r
}

// stored returns every run, Pending unless the store has it. The oldest record of a run counts, unless it failed.
func (p *plan) stored() (Results, error) {
	results := make(Results, p.size())
	err := readStore(p.dir, func(r *record) {
		if run, ok := p.first[r.key]; ok && (results[run].Status == "" || results[run].Status == search.Failed) {
			results[run] = r.Run
		}
	})
	for run, r := range results {
		r.Status = cmp.Or(r.Status, search.Pending)
		results[run] = p.named(run, r)
	}
	p.share(results)
	return results, err
}

// share gives each run the outcome of the first that has its key.
func (p *plan) share(results Results) {
	for run := 0; len(p.first) < len(results) && run < len(results); run++ {
		results[run] = p.named(run, results[p.first[p.key(run)]])
	}
}

// missing returns the runs to do.
func (p *plan) missing(results Results) (runs []int) {
	for run := range results {
		if status := results[run].Status; (status == search.Pending || p.retry && status == search.Failed) && int(p.first[p.key(run)]) == run {
			runs = append(runs, run)
		}
	}
	return runs
}
