package automata

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/machine"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

// medians runs a trial again and again, and reports the median of each of its figures.
func medians(b *testing.B, trial func() map[string]float64) {
	all := map[string][]float64{}
	for b.Loop() {
		for unit, figure := range trial() {
			all[unit] = append(all[unit], figure)
		}
	}
	for unit, figures := range all {
		slices.Sort(figures)
		b.ReportMetric(figures[len(figures)/2], unit)
	}
	b.ReportMetric(0, "ns/op")
}

// meanSeconds repeats something for a tenth of a second.
func meanSeconds(do func()) float64 {
	began, n := time.Now(), 0
	for ; n == 0 || time.Since(began) < 100*time.Millisecond; n++ {
		do()
	}
	return time.Since(began).Seconds() / float64(n)
}

// BenchmarkSeating times parsing and both rules on rooms from the reference generator.
// A peer takes a file, and writes both answers and its mean seconds.
func BenchmarkSeating(b *testing.B) {
	for _, job := range []struct {
		side int
		peer string
	}{{95, "voltara"}, {300, "maneatingape"}} {
		var paths, texts []string
		for seed := range 4 {
			side := strconv.Itoa(job.side)
			text := testenv.Must(exec.Command("python3", testenv.Shared(b, "automata/generate.py"), side, side, strconv.Itoa(2027+seed)).Output())(b)
			paths, texts = append(paths, filepath.Join(b.TempDir(), "room")), append(texts, string(text))
			testenv.OK(b, os.WriteFile(paths[seed], text, 0o600))
		}
		atEachLevel(b, fmt.Sprint(job.side), func(b *testing.B) {
			medians(b, func() map[string]float64 {
				var ours, theirs float64
				for i, text := range texts {
					var answers [2]int
					ours += meanSeconds(func() {
						room := MustParse(text)
						answers = [2]int{run(b, room, Options{Rule: Adjacent, Cores: 1}).Alive, run(b, room, Options{Rule: Sight, Cores: 1}).Alive}
					})
					theirs += seatingPeer(b, job.peer, paths[i], answers)
				}
				return map[string]float64{"µs": 1e6 * ours / 4, "µs/peer": 1e6 * theirs / 4, "x-peer": theirs / ours}
			})
		})
	}
}

func seatingPeer(b *testing.B, name, path string, want [2]int) (seconds float64) {
	if program := testenv.Peer(name); program != "" {
		var got [2]int
		testenv.Must(fmt.Sscan(string(testenv.Must(exec.Command(program, path).Output())(b)), &got[0], &got[1], &seconds))(b)
		if got != want {
			b.Fatalf("%s finds %v, and we %v", name, got, want)
		}
	}
	return seconds
}

func atEachLevel(b *testing.B, name string, do func(*testing.B)) {
	best := machine.Vectors
	defer func() { machine.Vectors = best }()
	for machine.Vectors = best; machine.Vectors >= machine.Portable; machine.Vectors-- {
		b.Run(name+"/"+machine.Vectors.String(), do)
	}
}

// BenchmarkLargeRooms shows how the time for a cell grows with the room.
func BenchmarkLargeRooms(b *testing.B) {
	for _, side := range []int{300, 1000, 3000} {
		empty := testenv.Must(Hall(side, side, 11))(b)
		for start, room := range map[string]Grid{"empty": empty, "half": testenv.Must(empty.Fill(0.5, 11))(b)} {
			for _, rule := range []Rule{Adjacent, Sight} {
				b.Run(fmt.Sprint(side, "/", start, "/", rule), func(b *testing.B) {
					medians(b, func() map[string]float64 {
						r := run(b, room, Options{Rule: rule, Cores: 1})
						return map[string]float64{"ms": 1e3 * r.Time.Seconds(), "ns/cell": float64(r.Time) / float64(side*side), "rounds": float64(r.Rounds)}
					})
				})
			}
		}
	}
}

// BenchmarkLife plays 1,000 rounds of a soup beside Golly on the plane. It compares CPU time, less Golly's to start and read it.
func BenchmarkLife(b *testing.B) {
	soup := testenv.Must(Soup(1024, 1024, 0.5, 2027))(b)
	plane, torus := testenv.Must(soup.On(Plane, 0, 0))(b), testenv.Must(soup.On(Torus, 0, 0))(b)
	path := filepath.Join(b.TempDir(), "soup.rle")
	testenv.OK(b, plane.Save(path))
	golly := func(rounds string) float64 {
		command := exec.Command("bgolly", "-a", "QuickLife", "-m", rounds, "-q", "-q", path)
		if command.Run() != nil {
			return 0 // without Golly the ratios are 0
		}
		return (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds()
	}
	seconds := func(b *testing.B, g Grid, rule string) float64 {
		began := testenv.ProcessorTime()
		run(b, g, Options{Rule: MustParseRule(rule), Rounds: 1000, Cores: 1})
		return (testenv.ProcessorTime() - began).Seconds()
	}
	atEachLevel(b, "1024", func(b *testing.B) {
		medians(b, func() map[string]float64 {
			theirs, life := golly("1000")-golly("0"), seconds(b, soup, "life")
			return map[string]float64{
				"ms": 1e3 * life, "ms/golly": 1e3 * theirs, "x-golly": theirs / life,
				"x-golly/plane": theirs / seconds(b, plane, "life"), "x-golly/torus": theirs / seconds(b, torus, "life"),
				"worst-rule/life": max(seconds(b, soup, "B36/S23"), seconds(b, soup, "B2/S"), seconds(b, soup, "B1357/S02468"), seconds(b, soup, "B3678/S34678")) / life,
			}
		})
	})
}

func BenchmarkCores(b *testing.B) {
	for _, side := range []int{1024, 2048, 4096, 8192} {
		soup := testenv.Must(Soup(side, side, 0.5, 2027))(b)
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			medians(b, func() map[string]float64 {
				one, two := run(b, soup, Options{Rounds: 300, Cores: 1}).Time, run(b, soup, Options{Rounds: 300, Cores: 2}).Time
				return map[string]float64{"ms/1-core": 1e3 * one.Seconds(), "x/2-cores": float64(one) / float64(two)}
			})
		})
	}
}
