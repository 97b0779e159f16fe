package automata

import (
	"encoding/json"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
	"github.com/puzzlelab/puzzlelab/solvers/automata/internal/rules"
)

// BenchmarkRules compares the CPU time of whole processes: the step command, and the faster of Golly's algorithms for the rule.
func BenchmarkRules(b *testing.B) {
	if _, err := exec.LookPath("bgolly"); err != nil {
		b.Skip("Golly is not installed")
	}
	dir := b.TempDir()
	program := filepath.Join(dir, "puzzlelab")
	testenv.OK(b, exec.Command("go", "build", "-o", program, testenv.Root()).Run())
	timed := func(b *testing.B, name string, args ...any) (output string, seconds float64) {
		command := exec.Command(name, strings.Fields(fmt.Sprintln(args...))...)
		output = string(testenv.Must(command.Output())(b))
		return output, (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds()
	}
	soup := func(rule, bounds string, side int) string {
		path := filepath.Join(dir, strings.ReplaceAll(rule+bounds, "/", "_")+".rle")
		testenv.OK(b, soupUnder(b, MustParseRule(rule), bounds, side, side, 2027).Save(path))
		return path
	}
	const torus, plane = ":T%d,%d", ":P0,0"
	golly := func(name string) string { return filepath.Join(gollyPatterns, name) }
	for _, job := range []struct {
		name, path string
		rounds     int
		algorithms string
	}{
		{"generations/brain-torus", soup("/2/3", torus, 512), 200, "Generations"},
		{"generations/star-wars-plane", soup("345/2/4", plane, 128), 1024, "Generations"},
		{"generations/bloomerang", golly("Generations/Bloomerang.mcl"), 1024, "Generations"},
		{"generations/lava", golly("Generations/Lava.mcl"), 1024, "Generations"},
		{"generations/meteor-guns", golly("Generations/MeteorGuns.mcl"), 1024, "Generations"},
		{"generations/delta", golly("Generations/Delta.rle"), 1024, "Generations"},
		{"generations/sawfish", golly("Generations/Sawfish.rle"), 1024, "Generations"},
		{"hexagonal/torus", soup("B2/S34H", torus, 1024), 1024, "QuickLife"},
		{"hexagonal/plane", soup("B245/S3H", plane, 1024), 4096, "QuickLife"},
		{"hexagonal/far", soup("B2/S34H", plane, 2048), 1 << 20, "HashLife"},
		{"non-totalistic/torus", soup("B2-a/S12", torus, 1024), 1024, "QuickLife"},
		{"non-totalistic/plane", soup("B3/S2-i34q", plane, 1024), 4096, "QuickLife HashLife"},
		{"non-totalistic/far", soup("B3/S2-i34q", plane, 1024), 1 << 20, "HashLife"},
		{"non-totalistic/horiship-guns", golly("Non-Totalistic/horiship-guns.rle"), 1 << 20, "HashLife"},
		{"non-totalistic/binary-ruler", golly("Non-Totalistic/infinite-binary-ruler-generator.rle"), 1 << 20, "HashLife"},
	} {
		b.Run(job.name, func(b *testing.B) {
			medians(b, func() map[string]float64 {
				output, ours := timed(b, program, "step", job.path, "--to", job.rounds, "--cores 1 --json")
				var record struct{ Alive json.Number }
				testenv.OK(b, json.Unmarshal([]byte(output), &record))
				theirs := math.Inf(1)
				for algorithm := range strings.FieldsSeq(job.algorithms) {
					output, seconds := timed(b, "bgolly", "-a", algorithm, "-m", job.rounds, "-i", job.rounds, job.path)
					if !strings.HasSuffix(strings.ReplaceAll(output, ",", ""), fmt.Sprintln(":", record.Alive)) {
						b.Fatalf("we find %s, and Golly\n%s", record.Alive, output)
					}
					theirs = min(theirs, seconds)
				}
				return map[string]float64{"s": ours, "s/golly": theirs, "x-golly": theirs / ours}
			})
		})
	}
}

// plainRound is the double loop that one would write for a function on a torus.
func plainRound(now, next [][]int, function func(int, Neighbors) int) {
	side, room := len(now), new([8]int)
	for y, row := range now {
		above, below := now[(y+side-1)%side], now[(y+1)%side]
		for x, cell := range row {
			left, right := (x+side-1)%side, (x+1)%side
			around := above[left] | above[x]<<8 | above[right]<<16 | row[left]<<24 | row[right]<<32 | below[left]<<40 | below[x]<<48 | below[right]<<56
			next[y][x] = function(cell, Neighbors{rules.Neighbors{States: uint64(around), Centre: rules.Centre{Cell: uint8(cell), Shape: rules.Moore}, Room: room}})
		}
	}
}

// BenchmarkOwnRules compares the CPU time of NewRule and Advance with that of a plain double loop over the same function.
func BenchmarkOwnRules(b *testing.B) {
	const side, rounds = 512, 200
	for _, job := range []struct {
		name   string
		states int
		next   func(int, Neighbors) int
	}{
		{"cyclic-14", 14, cyclic(14)},
		{"cyclic-256", 256, func(cell int, around Neighbors) int {
			return (cell + min(around.Count((cell+1)%256), 1) + cell%2) % 256
		}},
		{"excitable-8", 8, func(cell int, around Neighbors) int { return (cell + min(cell+around.Count(1, 2)/2, 1)) % 8 }},
		{"sandpile", 16, func(cell int, around Neighbors) int { return cell%8 + around.Count(8, 9, 10, 11, 12, 13, 14, 15) }},
		{"sum-modulo-7", 7, func(cell int, around Neighbors) int { return (cell + around.Sum()) % 7 }},
		{"each-neighbour-4", 4, eatenByOne(4)},
		{"each-neighbour-14", 14, eatenByOne(14)},
		{"hodgepodge-100", 100, hodgepodge},
		{"heat-256", 256, func(cell int, around Neighbors) int { return ((cell+around.Sum())/9 + 1) % 256 }},
	} {
		atEachLevel(b, job.name, func(b *testing.B) {
			start := soupUnder(b, NewRule(job.name, Around, job.states, job.next), ":T%d,%d", side, side, 2027)
			start = testenv.Must(start.Fill(1-1/float64(job.states), 2027))(b)
			medians(b, func() map[string]float64 {
				now, next := start.Rows(), start.Rows()
				began := testenv.ProcessorTime()
				end := start.Advance(NewRule(job.name, Around, job.states, job.next), rounds)
				ours := testenv.ProcessorTime() - began
				for range rounds {
					plainRound(now, next, job.next)
					now, next = next, now
				}
				plain := testenv.ProcessorTime() - began - ours
				if !slices.EqualFunc(now, end.Rows(), slices.Equal) {
					b.Fatal("the cells differ")
				}
				return map[string]float64{"s": ours.Seconds(), "s/plain": plain.Seconds(), "x-plain": float64(plain) / float64(ours)}
			})
		})
	}
}

// eatenByOne is the cyclic rule, written as a loop over the neighbours.
func eatenByOne(states int) func(int, Neighbors) int {
	return func(cell int, around Neighbors) int {
		for _, state := range around.All() {
			if state == (cell+1)%states {
				return state
			}
		}
		return cell
	}
}
