package experiment

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/puzzlelab/puzzlelab/internal/fingerprint"
	"github.com/puzzlelab/puzzlelab/internal/inputs"
	"github.com/puzzlelab/puzzlelab/internal/words"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

// maxRuns keeps the results, at about 700 bytes each, within the memory of a laptop.
const maxRuns = 10_000_000

// A plan is an experiment with its defaults and fingerprints settled. Its runs
// are numbered with the seeds changing fastest, and the instances slowest.
type plan struct {
	*definition
	domain   domain
	dir      string
	variable string // that holds the experiment in a cell, if one does
	members  []member
	setups   []setup
	id       func() id
	first    map[key]int32 // the first run that has each key; equal instances or configurations share their runs
}

// An id is a fingerprint, cut to where a million of them have one chance in 30 million of a clash.
type id uint64

func idOf(sum fingerprint.Sum) id { return id(binary.BigEndian.Uint64(sum[:])) }

func (i id) String() string { return string(i.appendTo(nil)) }

// A member is an instance or a configuration, as the store knows it.
type member struct {
	name string
	id   id
}

// A setup is a configuration with the limits and the code that run it.
type setup struct {
	member
	needs
}

func (d *definition) plan() (_ *plan, err error) {
	p := &plan{definition: d, variable: fingerprint.Variable(d.experiment)}
	if p.dir, err = d.dir(); err != nil {
		return nil, err
	}
	for _, seed := range d.seeds {
		inputs.NoteSeed(d.name, seed)
	}
	for _, step := range []func() error{p.settle, p.label, p.takeFingerprints} {
		if err := step(); err != nil {
			return nil, fmt.Errorf("the experiment %s: %w", d.name, err)
		}
	}
	p.id, p.first = sync.OnceValue(p.identify), make(map[key]int32, p.size())
	for run := p.size() - 1; run >= 0; run-- {
		p.first[p.key(run)] = int32(run)
	}
	if inputs.Reporting() {
		inputs.Note{Kind: inputs.Experiment, Name: d.name, Value: fmt.Sprintf("%s × %s, fingerprint %v",
			words.Count(len(p.members), "instance"), words.Count(len(p.setups), "configuration"), p.id())}.Write()
	}
	return p, nil
}

// settle fills in the defaults, and refuses what cannot be run.
func (p *plan) settle() (err error) {
	if p.configurations.Len() == 0 {
		p.configurations = reflect.MakeSlice(p.configurations.Type(), 1, 1)
	}
	if len(p.seeds) == 0 {
		p.seeds = []int{0}
	}
	switch runs := p.instances.Len() * p.configurations.Len() * len(p.seeds); {
	case runs == 0:
		return errors.New("it has no instances")
	case runs > maxRuns:
		return fmt.Errorf("it has %s, and the limit is %s", words.Count(runs, "run"), words.Count(maxRuns, "run"))
	case p.cores < 0 || p.slurm.Tasks < 0:
		return errors.New("cores and tasks cannot be negative")
	case len(slices.Compact(slices.Sorted(slices.Values(p.seeds)))) < len(p.seeds):
		return errors.New("a seed is listed twice")
	}
	p.domain, err = p.definition.domain()
	return cmp.Or(err, p.limits.Check(), p.slurm.check())
}

// label names the instances and the setups.
func (p *plan) label() error {
	p.members, p.setups = make([]member, p.instances.Len()), make([]setup, p.configurations.Len())
	for i := range p.setups {
		p.setups[i].name, p.setups[i].needs = p.domain.describe(p.configurations.Index(i).Interface())
	}
	instances, errInstances := names(p.instanceNames, len(p.members), "instance", func(i int) string { return instanceName(p.instances.Index(i)) })
	setups, errSetups := names(p.configurationNames, len(p.setups), "configuration", func(i int) string { return p.setups[i].name })
	for i, name := range instances {
		p.members[i].name = name
	}
	for i, name := range setups {
		p.setups[i].name = name
	}
	return cmp.Or(errInstances, errSetups)
}

// takeFingerprints gives each configuration a hasher of its own, so that it depends on no source but that which it uses.
func (p *plan) takeFingerprints() error {
	h := fingerprint.New()
	for i, sum := range h.Each(p.instances, 0, p.variable, "Instances") {
		p.members[i].id = idOf(sum)
	}
	function := h.Each(reflect.ValueOf([]any{p.function}), 0, p.variable, "Solve")
	source, unseen := sourceOf(append(slices.Collect(maps.Keys(h.Packages)), p.domain.source)), h.Unseen
	shared := fmt.Sprintf("%x %q %T %+v %q", function, source, p.experiment, p.limits, p.version)
	for i := range p.setups {
		h := fingerprint.New()
		own := h.Each(p.configurations.Slice(i, i+1), i, p.variable, "Configurations")
		p.setups[i].id = idOf(sha256.Sum256(fmt.Appendf(nil, "%s %x %q", shared, own, sourceOf(slices.Collect(maps.Keys(h.Packages))))))
		unseen = cmp.Or(unseen, h.Unseen)
	}
	if unseen != nil && p.version == "" {
		return fmt.Errorf("its stored runs could go stale unnoticed, because %w. Or give it a Version, and change that whenever what cannot be seen changes", unseen)
	}
	return nil
}

// identify covers all that a task must agree on.
func (p *plan) identify() id {
	data := fmt.Append(nil, p.seeds)
	add := func(m member) { data = append(append(m.id.appendTo(data), m.name...), 0) }
	for _, instance := range p.members {
		add(instance)
	}
	for _, setup := range p.setups {
		add(setup.member)
	}
	return idOf(sha256.Sum256(data))
}

func (p *plan) size() int { return len(p.members) * len(p.setups) * len(p.seeds) }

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
	return key{p.members[instance].id, p.setups[setup].id, seed}
}

// named returns a run with the names that it has in this plan.
func (p *plan) named(run int, r Run) Run {
	instance, setup, seed := p.at(run)
	r.Instance, r.Configuration, r.Seed = p.members[instance].name, p.setups[setup].name, seed
	return r
}

// stored returns every run, Pending unless the store has it.
func (p *plan) stored() (Results, error) {
	results := make(Results, p.size())
	err := readStore(p.dir, func(r *record) {
		if run, ok := p.first[r.key]; ok && results[run].givesWay() {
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
