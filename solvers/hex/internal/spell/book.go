// Package spell finds the letters that take units where they must go and earn the most for phrases.
package spell

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/solvers/hex/internal/board"
)

// What phrases earn.
const (
	FirstTime = 300 // once for each that occurs
	PerLetter = 2   // for every occurrence
)

// maxPhrases is how many a set holds. Of more, a book takes those that need the fewest rows.
const maxPhrases = 64

// A set has a bit for each of a book's phrases.
type set = uint64

// A Book is an Aho-Corasick automaton of phrases. Its state after some letters is the
// longest end of them that begins a phrase, which is all that matters for what follows.
type Book struct {
	phrases []phrase
	states  []state
	// staples are worth repeating: for each number of orientations, the few that earn the most for a row.
	staples set
	rates   [7]float64
}

type phrase struct {
	text  string
	rows  int // how many of its letters descend
	first int // what the search credits its first occurrence with
}

type state struct {
	depth     int
	edges     [board.Commands][]edge
	prospects []prospect
}

// An edge is a letter that begins, continues or ends some phrases.
type edge struct {
	serves, ends set
	to           int32
	points       int
	letter       byte
}

// A prospect is a phrase that is under way.
type prospect struct {
	phrase int
	done   float64 // the part of it that is spelt
}

// NewBook prepares distinct phrases of small letters for some units.
func NewBook(texts []string, units []*board.Unit) *Book {
	b := &Book{}
	canTurn := slices.ContainsFunc(units, func(u *board.Unit) bool { return len(u.Shapes) > 1 })
	for _, text := range texts {
		if canTurn || !strings.ContainsAny(text, board.Letters[board.Clockwise]+board.Letters[board.CounterClockwise]) {
			b.phrases = append(b.phrases, phrase{text, rowsOf(text), FirstTime})
		}
	}
	slices.SortStableFunc(b.phrases, func(p, q phrase) int { return p.rows - q.rows })
	b.phrases = b.phrases[:min(len(b.phrases), maxPhrases)]
	b.link()
	for _, u := range units {
		if turns := len(u.Shapes); b.rates[turns] == 0 {
			b.chooseStaples(turns)
		}
	}
	return b
}

func rowsOf(text string) (rows int) {
	for i := range len(text) {
		if command, _ := board.CommandOf(text[i]); command.Descends() {
			rows++
		}
	}
	return rows
}

// Patient returns the book with other prices, if units that fall so many rows have room for every
// phrase. A short one can then be had at any time, and must not crowd out a rare chance at a long one.
func (b *Book) Patient(rows int) *Book {
	patient, rate := *b, slices.Max(b.rates[:])
	patient.phrases = slices.Clone(b.phrases)
	for i, p := range b.phrases {
		patient.phrases[i].first = int(20 + 1.5*rate*math.Pow(float64(p.rows), 1.25))
		if rows -= 2 * p.rows; rows < 0 {
			return b
		}
	}
	return &patient
}

// link builds the automaton: a tree of the phrases' beginnings, whose missing
// branches are copied from the state of the next shorter end.
func (b *Book) link() {
	type node struct {
		next    [128]int32
		shorter int32
		ends    set
	}
	tree := []node{{}}
	b.states = []state{{}}
	for i, p := range b.phrases {
		at := int32(0)
		for n, letter := range []byte(p.text) {
			if tree[at].next[letter] == 0 {
				tree[at].next[letter] = int32(len(tree))
				tree, b.states = append(tree, node{}), append(b.states, state{depth: n + 1})
			}
			if at = tree[at].next[letter]; n+1 < len(p.text) {
				b.states[at].prospects = append(b.states[at].prospects, prospect{i, float64(n+1) / float64(len(p.text))})
			}
		}
		tree[at].ends |= 1 << i
	}
	for queue := []int32{0}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for letter, child := range tree[at].next {
			var shorter int32
			if at != 0 {
				shorter = tree[tree[at].shorter].next[letter]
			}
			if child == 0 {
				tree[at].next[letter] = shorter
				continue
			}
			tree[child].shorter, queue = shorter, append(queue, child)
			tree[child].ends |= tree[shorter].ends
			b.states[child].inherit(b.states[shorter].prospects)
		}
	}
	for at := range tree {
		for command, letters := range board.Letters {
			for _, letter := range []byte(letters) {
				if to := tree[at].next[letter]; to != 0 {
					e := b.newEdge(letter, to, tree[to].ends)
					for e.to != 0 && len(b.states[e.to].prospects) == len(b.states[tree[e.to].shorter].prospects) && b.isLeaf(e.to, tree[e.to].next[:]) {
						e.to = tree[e.to].shorter
					}
					b.states[at].edges[command] = append(b.states[at].edges[command], e)
				}
			}
		}
	}
}

// isLeaf reports whether no phrase goes on from a state, which is then as good as its shorter end.
func (b *Book) isLeaf(at int32, next []int32) bool {
	return !slices.ContainsFunc(next, func(to int32) bool { return b.states[to].depth > b.states[at].depth })
}

func (s *state) inherit(prospects []prospect) {
	for _, p := range prospects {
		if !slices.ContainsFunc(s.prospects, func(own prospect) bool { return own.phrase == p.phrase }) {
			s.prospects = append(s.prospects, p)
		}
	}
}

func (b *Book) newEdge(letter byte, to int32, ends set) edge {
	e := edge{serves: ends, ends: ends, to: to, letter: letter}
	for _, p := range b.states[to].prospects {
		e.serves |= 1 << p.phrase
	}
	for ; ends != 0; ends &= ends - 1 {
		e.points += PerLetter * len(b.phrases[bits.TrailingZeros64(ends)].text)
	}
	return e
}

// chooseStaples finds the phrases that earn most for a row, when repeated by a unit with so many orientations.
func (b *Book) chooseStaples(turns int) {
	const staples = 3
	rates, order := make([]float64, len(b.phrases)), make([]int, len(b.phrases))
	for i, p := range b.phrases {
		order[i], rates[i] = i, rateOf(p.text, turns)
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(rates[j], rates[i]) })
	for _, i := range order[:min(staples, len(order))] {
		if rates[i] > 0 {
			b.staples, b.rates[turns] = b.staples|1<<i, max(b.rates[turns], rates[i])
		}
	}
}

// rateOf returns the most points for a row that repeating a phrase earns in open space.
// Copies may overlap, or be parted by a turn, or by a step down, which always does.
func rateOf(text string, turns int) (best float64) {
	periods := []string{text, text + "d", text + "k", text + "l"}
	for n := 1; n < len(text); n++ {
		if strings.HasPrefix(text, text[n:]) {
			periods = append(periods, text[:n])
		}
	}
	for _, period := range periods {
		if rate := float64(PerLetter*len(text)) / float64(max(rowsOf(period), 1)); rate > best && playable(period+period+text, turns) {
			best = rate
		}
	}
	return best
}

// playable reports whether a text repeats no position in open space.
func playable(text string, turns int) bool {
	var at board.Position
	seen := map[board.Position]bool{at: true}
	for i := range len(text) {
		command, _ := board.CommandOf(text[i])
		if at = at.After(command, turns); seen[at] {
			return false
		}
		seen[at] = true
	}
	return true
}

// Rate returns about how many points a unit can spell for each row that it falls.
func (b *Book) Rate(u *board.Unit) float64 { return b.rates[len(u.Shapes)] }

// Empty reports whether there is nothing to spell.
func (b *Book) Empty() bool { return len(b.phrases) == 0 }

// A Progress is all that the letters so far mean for the score, now and later.
type Progress struct {
	spelt set
	// Credit is the points, but with each first occurrence at the book's own price.
	Credit int
	state  int32
}

// Resume returns the progress of a game with no credit yet, given its last letters and the phrases that it has.
func (b *Book) Resume(tail string, has func(phrase string) bool) (p Progress) {
	for _, letter := range []byte(tail) {
		from := &b.states[p.state]
		p.state = 0
		if command, ok := board.CommandOf(letter); ok {
			if i := slices.IndexFunc(from.edges[command], func(e edge) bool { return e.letter == letter }); i >= 0 {
				p.state = from.edges[command][i].to
			}
		}
	}
	for i, phrase := range b.phrases {
		if has(phrase.text) {
			p.spelt |= 1 << i
		}
	}
	return p
}

func (b *Book) follow(p Progress, e *edge) Progress {
	for fresh := e.ends &^ p.spelt; fresh != 0; fresh &= fresh - 1 {
		p.Credit += b.phrases[bits.TrailingZeros64(fresh)].first
	}
	return Progress{p.spelt | e.ends, p.Credit + e.points, e.to}
}

// Settle returns a progress with its credit at the true prices, given the one that it began as.
func (b *Book) Settle(p, began Progress) Progress {
	for fresh := p.spelt &^ began.spelt; fresh != 0; fresh &= fresh - 1 {
		p.Credit += FirstTime - b.phrases[bits.TrailingZeros64(fresh)].first
	}
	return p
}

// worth returns the credit for one more occurrence of a phrase.
func (b *Book) worth(p Progress, phrase int) int {
	return PerLetter*len(b.phrases[phrase].text) + b.phrases[phrase].first*int(^p.spelt>>phrase&1)
}

// hope returns the most credit that finishing one of the wanted phrases now under way would bring.
func (b *Book) hope(p Progress, wanted set) (most int) {
	for _, next := range b.states[p.state].prospects {
		if wanted>>next.phrase&1 != 0 {
			most = max(most, b.worth(p, next.phrase))
		}
	}
	return most
}

// Promise returns a guess of what the phrases now under way will bring. Zeal, from 0 to 1, is its faith in first occurrences.
func (b *Book) Promise(p Progress, zeal float64) (most float64) {
	for _, next := range b.states[p.state].prospects {
		repeat := float64(PerLetter*len(b.phrases[next.phrase].text)) * float64(b.staples>>next.phrase&1)
		most = max(most, (0.7*repeat+zeal*next.done*FirstTime*float64(^p.spelt>>next.phrase&1))*next.done)
	}
	return most
}

// Hash tells apart progresses with different futures.
func (p Progress) Hash() uint64 {
	return (p.spelt*0x9e3779b97f4a7c15 + uint64(p.state)) * 0xbf58476d1ce4e5b9
}

// Repeats returns the points since an earlier progress, but for first occurrences. Both must be at the true prices.
func (p Progress) Repeats(since Progress) int {
	return p.Credit - since.Credit - FirstTime*bits.OnesCount64(p.spelt&^since.spelt)
}
