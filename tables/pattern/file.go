package pattern

import (
	"context"
	"io"
	"slices"

	"github.com/puzzlelab/puzzlelab/internal/machine"
)

// A file is a list of sections: the keys of each space, Database.slides,
// Database.shifted, and then each group's distribution and bits.

func write(ctx context.Context, w io.Writer, plan Plan) error {
	status, stop := watchBuild(ctx, plan)
	defer stop()
	out := sectionWriter{w: w}
	spaces := plan.spaces(func(b board, tiles int) []uint64 {
		keys := slices.Sorted(b.classKeys(tiles))
		out.section(machine.Cast[byte](keys))
		return keys
	})
	var slides, shifted [][]byte
	graphs := map[int]*graph{}
	for _, s := range spaces {
		orders, next := newOrders(s, plan.shifts())
		table := s.slides(ctx)
		graphs[s.tiles] = newGraph(s, orders, table)
		slides, shifted = append(slides, machine.Cast[byte](table)), append(shifted, machine.Cast[byte](next))
	}
	out.section(slides...)
	out.section(shifted...)
	for _, group := range plan.Groups {
		if out.err == nil {
			out.err = build(ctx, graphs[group.Len()], group, plan.Blank, status, func(counts, bits []uint64) error {
				out.section(machine.Cast[byte](counts))
				out.section(machine.Cast[byte](bits))
				return out.err
			})
		}
	}
	return out.err
}

func read(plan Plan, data []byte) *Database {
	db := &Database{Plan: plan, Bytes: len(data), words: machine.Cast[uint64](data)}
	db.edges, db.shifts = uint64(4*plan.Shape.Cells()), uint64(plan.shifts())
	in := sectionReader{words: db.words}
	spaces := plan.spaces(func(board, int) []uint64 { return in.section() })
	db.slides, db.shifted = machine.Cast[slide](in.section()), machine.Cast[uint16](in.section())
	for i, group := range plan.Groups {
		s := spaces[slices.IndexFunc(spaces, func(s *space) bool { return s.tiles == group.Len() })]
		db.groups = append(db.groups, groupInfo{s, in.section()})
		db.tables[i].rowBits = uint64(s.rowBits())
		db.tables[i].origin = uint64(64*(in.offset+alignment) - s.firstOrder*s.rowBits() - s.firstClass)
		in.section()
	}
	return db
}

// spaces returns a space for each size of group.
func (p Plan) spaces(keys func(b board, tiles int) []uint64) (spaces []*space) {
	next := space{board: newBoard(p.Shape)}
	for next.tiles = 1; next.tiles <= MaxGroup; next.tiles++ {
		if slices.ContainsFunc(p.Groups, func(group Set) bool { return group.Len() == next.tiles }) {
			s := next
			s.keys = keys(s.board, s.tiles)
			spaces = append(spaces, &s)
			next.firstClass, next.firstOrder = s.firstClass+len(s.keys), s.firstOrder+factorial(s.tiles)
		}
	}
	return spaces
}

func (p Plan) largest() (tiles int) {
	for _, group := range p.Groups {
		tiles = max(tiles, group.Len())
	}
	return tiles
}

// shifts returns one more than the highest number of a shift.
func (p Plan) shifts() int { return shiftOf(p.Shape, p.largest()-1, p.largest()-1) + 1 }

// Each section has its length in words and then starts on a cache line.
const alignment = lineBits / 64

type sectionWriter struct {
	w   io.Writer
	err error
}

func (s *sectionWriter) section(parts ...[]byte) {
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	header := [alignment]uint64{uint64(roundUp(size, 8) / 8)}
	padding := make([]byte, roundUp(size, 8*alignment)-size)
	for _, part := range slices.Concat([][]byte{machine.Cast[byte](header[:])}, parts, [][]byte{padding}) {
		if s.err == nil {
			_, s.err = s.w.Write(part)
		}
	}
}

type sectionReader struct {
	words  []uint64
	offset int
}

func (s *sectionReader) section() []uint64 {
	length := int(s.words[s.offset])
	section := s.words[s.offset+alignment:][:length]
	s.offset += alignment + roundUp(length, alignment)
	return section
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }
