package compose

import (
	"cmp"
	"go/token"
	"maps"
	"slices"
	"strings"
)

// A selection is the declarations that one test needs.
type selection struct {
	*scope
	has    map[*declaration]bool
	tested map[string]bool // the answers that the master's code names
	used   map[string]bool // those, and the answers that the student's code names
}

// selectFrom returns a declaration and all that it names.
func (s *scope) selectFrom(d *declaration) *selection {
	named := &selection{s, map[*declaration]bool{}, map[string]bool{}, map[string]bool{}}
	named.add(d)
	return named
}

// selectAll returns the test, all that it names, and what belongs with those although nothing names it.
func (s *scope) selectAll() *selection {
	all := s.selectFrom(s.test)
	for size := 0; size < len(all.has); {
		size = len(all.has)
		for _, d := range slices.Concat(s.master.declarations, s.submission.declarations) {
			if !all.has[d] && !s.rejected[d] && all.needsUnnamed(d) {
				all.add(d)
			}
		}
	}
	return all
}

// add takes a declaration, and all that it names.
func (s *selection) add(d *declaration) {
	if d == nil || s.has[d] {
		return
	}
	s.has[d] = true
	for _, m := range d.mentions {
		if m.declares {
			continue
		}
		s.note(m.name, d)
		s.add(s.resolve(m.name, d.isMasters))
	}
}

// note records that a declaration names an answer.
func (s *selection) note(key string, by *declaration) {
	if s.isAnswer(key) {
		s.used[key] = true
		if by.isMasters && !s.Master[by.cell].IsAnswer {
			s.tested[key] = true
		}
	}
}

// needsUnnamed reports whether a declaration belongs in the program although nothing there has its name.
func (s *selection) needsUnnamed(d *declaration) bool {
	if d.isMain() || d.isMasters && (d.cell > s.Test || s.Master[d.cell].IsAnswer && !s.isBorrowed(d.cell)) {
		return false
	}
	if d.method != "" { // an interface may call it
		isOfType := s.has[s.resolve(d.receiver, d.isMasters)] && s.resolve(d.keys()[0], d.isMasters) == d
		return isOfType && (d.isMasters || !s.OnlyNamedMethods || len(s.callersOf(d.method)) > 0)
	}
	if d.isMasters {
		return d.isNameless() && (d.cell == s.Test || s.setsUpVariable(d))
	}
	// A cell is accepted whole or not at all, so the rest of an answer's cell counts too, but for other answers and what needs them.
	isOwnHelper := func(name string) bool { return s.resolve(name, false) == d }
	if s.holdsTestedAnswer(d.cell) && (d.isNameless() || slices.ContainsFunc(d.names, isOwnHelper)) && !s.needsAnotherAnswer(d) {
		return !s.spelled[spelling(d.text)]
	}
	return d.isNameless() && !s.spelled[spelling(d.text)] && s.setsUpVariable(d)
}

// needsAnotherAnswer reports whether a declaration is, or would bring in, an answer that the program so far does without.
func (s *selection) needsAnotherAnswer(d *declaration) bool {
	for other := range s.selectFrom(d).has {
		if !s.has[other] && slices.ContainsFunc(other.keys(), func(key string) bool { return s.asked[key] }) {
			return true
		}
	}
	return false
}

// setsUpVariable reports whether a declaration, or a function that it calls, names a variable that the program has from its side.
func (s *selection) setsUpVariable(d *declaration) bool {
	for other := range s.selectFrom(d).has {
		if other.kind == token.VAR && s.has[other] && other.isMasters == d.isMasters && other.cell >= 0 {
			return true
		}
	}
	return false
}

func (s *selection) holdsTestedAnswer(cell int) bool {
	for key := range s.tested {
		if d := s.choose(key); d != nil && d.cell == cell {
			return true
		}
	}
	return false
}

// callersOf returns the declarations that may call a method. Types are not known here, so it goes by the method's name.
func (s *selection) callersOf(method string) []*declaration {
	return slices.DeleteFunc(s.inOrder(), func(d *declaration) bool { return !strings.Contains(spelling(d.text)+" ", ". "+method+" ") })
}

// hasUnnamedMethods reports whether OnlyNamedMethods would leave something out.
func (s *selection) hasUnnamedMethods() bool {
	return slices.ContainsFunc(s.inOrder(), func(d *declaration) bool { return d.method != "" && !d.isMasters && len(s.callersOf(d.method)) == 0 })
}

// noteMethods records the answers that are methods.
func (s *selection) noteMethods() {
	for key, method := range s.masters {
		if method.method == "" || !s.isAnswer(key) {
			continue
		}
		for _, d := range s.callersOf(method.method) {
			s.note(key, d)
		}
	}
}

// studentsCells returns the cells of the submission that the program has declarations from, and those in which an answer cannot be parsed.
func (s *selection) studentsCells() []int {
	cells := map[int]bool{}
	for d := range s.has {
		if !d.isMasters && d.cell >= 0 {
			cells[d.cell] = true
		}
	}
	for key := range s.used {
		if cell, ok := s.faultyCellOf(key); ok {
			cells[cell] = true
		}
	}
	return slices.Sorted(maps.Keys(cells))
}

// faultyCellOf returns the cell that was meant to declare a missing answer, but cannot be parsed.
func (s *scope) faultyCellOf(key string) (cell int, ok bool) {
	if s.choose(key) != nil {
		return 0, false
	}
	faulty := slices.Sorted(maps.Keys(s.submission.faults))
	at := slices.IndexFunc(faulty, func(cell int) bool { return s.origin(cell) == s.masters[key].cell })
	if at < 0 {
		at = slices.IndexFunc(faulty, func(cell int) bool { return strings.Contains(s.Submission[cell].Source, key) })
	}
	if at < 0 {
		return 0, false
	}
	return faulty[at], true
}

// inOrder returns the test, then the master's declarations, and then the student's.
func (s *selection) inOrder() []*declaration {
	return slices.SortedFunc(maps.Keys(s.has), func(a, b *declaration) int {
		return cmp.Or(count(b == s.test)-count(a == s.test), count(b.isMasters)-count(a.isMasters), a.cell-b.cell, a.line-b.line, strings.Compare(a.text, b.text))
	})
}
