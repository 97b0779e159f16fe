package search

import (
	"math/bits"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/puzzlelab/puzzlelab/internal/home"
	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

// This is the four-peg Towers of Hanoi as notebook 9 writes it. A state has two bits for the peg of each disc, from the smallest up.
type pegs uint32

type hanoi struct {
	discs int
	from  pegs
}

func tower(discs int) hanoi { return hanoi{discs, 1<<(2*discs) - 1} }

func (h hanoi) Start() pegs                        { return h.from }
func (h hanoi) Goal() pegs                         { return 0 }
func (h hanoi) IsGoal(s pegs) bool                 { return s == 0 }
func (h hanoi) Predecessors(s pegs, add Add[pegs]) { h.Successors(s, add) }

// top returns the smallest disc on a peg, or a number beyond the last disc if there is none.
func top(s, peg pegs) int {
	const lowBits = 0x55555555
	differs := s ^ peg*lowBits
	return bits.TrailingZeros32(uint32(^(differs|differs>>1)&lowBits)) / 2
}

var pegPairs = []struct {
	name string
	a, b pegs
}{{"AB", 0, 1}, {"AC", 0, 2}, {"AD", 0, 3}, {"BC", 1, 2}, {"BD", 1, 3}, {"CD", 2, 3}}

func (h hanoi) Successors(s pegs, add Add[pegs]) {
	tops := [4]int{top(s, 0), top(s, 1), top(s, 2), top(s, 3)}
	for _, pair := range pegPairs {
		if disc := min(tops[pair.a], tops[pair.b]); disc < h.discs {
			add(pair.name, s^(pair.a^pair.b)<<(2*disc), 1)
		}
	}
}

// discGroup is the database of so many discs, from the one that is given up.
func discGroup(smallest, discs int) Database[pegs] {
	name := strconv.Itoa(discs) + " discs"
	return AbstractTo(name, tower(discs), func(s pegs) pegs { return s >> (2 * smallest) & (1<<(2*discs) - 1) })
}

// frameStewart is the least number of moves for each number of discs, by the recurrence of Frame and Stewart.
var frameStewart = []float64{0, 1, 3, 5, 9, 13, 17, 25, 33, 41, 49, 65, 81}

// plainHanoi has a byte for the peg of each of 12 discs, which is how most users would first write it.
type plainHanoi struct{}

type plainPegs [12]uint8

func (plainHanoi) Start() plainPegs                               { return plainPegs{} }
func (plainHanoi) Goal() plainPegs                                { return plainPegs{} }
func (plainHanoi) IsGoal(s plainPegs) bool                        { return s == plainPegs{} }
func (h plainHanoi) Predecessors(s plainPegs, add Add[plainPegs]) { h.Successors(s, add) }

func (plainHanoi) Successors(s plainPegs, add Add[plainPegs]) {
	tops := [4]int{len(s), len(s), len(s), len(s)}
	for disc := len(s) - 1; disc >= 0; disc-- {
		tops[s[disc]] = disc
	}
	for _, pair := range pegPairs {
		if disc := min(tops[pair.a], tops[pair.b]); disc < len(s) {
			next := s
			next[disc] ^= uint8(pair.a ^ pair.b)
			add(pair.name, next, 1)
		}
	}
}

func unpack(s pegs) (plain plainPegs) {
	for disc := range plain {
		plain[disc] = uint8(s >> (2 * disc) & 3)
	}
	return plain
}

// BenchmarkDatabaseBuild builds and stores the table of 12 discs, with the peer's build after each, and reports the medians.
func BenchmarkDatabaseBuild(b *testing.B) {
	const discs = 12
	b.Run("packed", func(b *testing.B) {
		benchmarkBuild(b, discs, func() Database[pegs] { return discGroup(0, discs) })
	})
	b.Run("bytes", func(b *testing.B) {
		benchmarkBuild(b, discs, func() Database[pegs] {
			return AbstractTo("bytes", plainHanoi{}, unpack)
		})
	})
}

func benchmarkBuild(b *testing.B, discs int, declare func() Database[pegs]) {
	var ours, ratios []float64
	entries, peer := int64(1)<<(2*discs), testenv.Peer("hog2-hanoi")
	for b.Loop() {
		b.Setenv(home.Variable, b.TempDir()) // an empty cache
		db, started := declare(), time.Now()
		tables := testenv.Must(db.Tables(b.Context()))(b)
		seconds := time.Since(started).Seconds()
		if tables.Groups[0].Entries() != entries || db.Estimate(tower(discs).from) != frameStewart[discs] {
			b.Fatal(tables)
		}
		ours = append(ours, seconds)
		if peer != "" {
			output := testenv.Must(exec.Command(peer).Output())(b)
			ratios = append(ratios, testenv.Must(strconv.ParseFloat(strings.TrimSpace(string(output)), 64))(b)/seconds)
		}
	}
	median := func(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
	b.ReportMetric(median(ours)*1e9/float64(entries), "ns/entry")
	if peer != "" {
		b.ReportMetric(median(ratios), "times-hog2")
	}
}

// BenchmarkDatabaseLookup asks a sum of two tables for states all over them.
func BenchmarkDatabaseLookup(b *testing.B) {
	b.Setenv(home.Variable, b.TempDir())
	db := Sum("10 + 2", discGroup(2, 10), discGroup(0, 2))
	testenv.Must(db.Tables(b.Context()))(b)
	for state := pegs(0); b.Loop(); state += 0x9e3779b9 {
		db.Estimate(state >> 8)
	}
}
