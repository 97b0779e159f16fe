// Package compose makes the program that tests one question of one student's notebook.
//
// Running a whole notebook would let one bad answer spoil the questions after it, because every cell carries
// all earlier declarations. So the program has only the master's test, and the declarations that it leads to.
//
// A name may mean different things on the two sides. In the master's code it means what it does in the master,
// unless an answer cell declares it: those names are the student's. In a student's code it means the student's
// own declaration if there is one, and otherwise what the students' copy gave. Where the two sides differ, the
// student's name gets a suffix. So an answer cannot replace a part of its test, nor call a hidden one.
package compose

import (
	"cmp"
	"go/token"
	"maps"
	"slices"
	"strings"
)

// A Cell is a cell of a master or of a submission.
type Cell struct {
	Source   string
	IsCode   bool
	ID       string // the same in the master and in its copies, or empty
	IsAnswer bool   // of a master: students write in it
	IsAsSent bool   // of a submission: the checksum from when it was handed out still holds
}

// A Job asks for the program of one question.
type Job struct {
	Master, Submission []Cell
	Test               int      // which cell of the master
	TestWasSent        bool     // the student was given that test, and not an earlier version of it
	Borrowed           []string // answers to earlier questions that are taken from the master
	OnlyNamedMethods   bool     // leave out the student's methods that only an interface could call
}

// A scope knows what each name means for one question.
type scope struct {
	Job
	master, submission *notebook
	test               *declaration

	masters  map[string]*declaration // the master's latest declaration of each name, down to the test
	spelled  map[string]bool         // the spelling of all that the master has outside its answer cells
	assigned map[string]bool         // the variables that the master sets after declaring them
	asked    map[string]bool         // the names in its answer cells, those below the test too
	testAt   int                     // where the test is in the submission

	offered  map[string][]*declaration // the student's declarations of each name, and of each Type.Method
	rejected map[*declaration]bool     // those of them that do not compile, and that the program can do without
	copies   map[*declaration]*declaration
}

func newScope(job Job) *scope {
	s := &scope{
		Job: job, master: parseNotebook(job.Master, true), submission: parseNotebook(job.Submission, false), testAt: len(job.Submission),
		masters: map[string]*declaration{}, spelled: map[string]bool{}, assigned: map[string]bool{}, asked: map[string]bool{},
		offered: map[string][]*declaration{}, rejected: map[*declaration]bool{}, copies: map[*declaration]*declaration{},
	}
	s.indexMaster()
	s.indexSubmission()
	return s
}

func (s *scope) indexMaster() {
	for _, d := range s.master.declarations {
		if !s.Master[d.cell].IsAnswer {
			s.spelled[spelling(d.text)] = true
		}
		for _, m := range d.mentions {
			s.assigned[m.name] = s.assigned[m.name] || m.assigns
		}
		if d.isMain() && d.cell == s.Test {
			s.test = d
		}
		for _, key := range d.keys() {
			s.asked[key] = s.asked[key] || s.Master[d.cell].IsAnswer
			if d.cell <= s.Test {
				s.masters[key] = d
			}
		}
	}
}

func (s *scope) indexSubmission() {
	offer := func(d *declaration) {
		for _, key := range d.keys() {
			s.offered[key] = append(s.offered[key], d)
		}
	}
	for _, d := range s.submission.declarations {
		offer(d)
	}
	// A cell that cannot be parsed answers nothing. But other answers may need its helpers, and must not be lost with it.
	isTaken := func(key string) bool { return s.offered[key] != nil || s.masters[key] != nil }
	for _, d := range slices.Backward(s.submission.salvaged) {
		if d.keys() != nil && !slices.ContainsFunc(d.keys(), isTaken) {
			s.submission.declarations = append(s.submission.declarations, d)
			offer(d)
		}
	}
	for i := range s.Submission {
		if s.origin(i) == s.Test {
			s.testAt = i
		}
	}
}

// keys returns the names by which a later cell can replace a declaration.
func (d *declaration) keys() []string {
	switch {
	case d.method != "":
		return []string{d.receiver + "." + d.method}
	case d.isMain():
		return nil
	}
	return d.names
}

// origin returns the master's cell that a cell of the submission came from, or -1.
func (s *scope) origin(cell int) int {
	id := s.Submission[cell].ID
	return slices.IndexFunc(s.Master, func(c Cell) bool { return id != "" && c.ID == id })
}

// isAnswer reports whether it is for the student to declare a name.
func (s *scope) isAnswer(key string) bool {
	d := s.masters[key]
	return d != nil && s.Master[d.cell].IsAnswer && !s.isBorrowed(d.cell)
}

func (s *scope) isBorrowed(cell int) bool {
	return slices.ContainsFunc(s.Borrowed, func(key string) bool { return s.masters[key].cell == cell })
}

// isHidden reports whether students cannot see one of the master's declarations.
func (s *scope) isHidden(key string, d *declaration) bool {
	if s.Master[d.cell].IsAnswer {
		return d.kind != token.TYPE && !slices.Contains(s.Borrowed, key)
	}
	above := strings.Join(strings.Split(s.Master[d.cell].Source, "\n")[:d.line+1], "\n")
	return strings.Count(above, BeginHidden) > strings.Count(above, EndHidden)
}

// nbgrader's markers of tests that students do not get.
const (
	BeginHidden = "BEGIN HIDDEN TESTS"
	EndHidden   = "END HIDDEN TESTS"
)

// resolve returns what a name means in the master's code or in the student's. It is nil for a package, a built-in or a mistake.
func (s *scope) resolve(key string, inMasters bool) *declaration {
	given := s.masters[key]
	switch {
	case s.isAnswer(key):
		return s.choose(key)
	case inMasters:
		return given
	case given == nil || s.isHidden(key, given):
		return s.choose(key)
	}
	// The two sides must agree on types.
	if own := s.choose(key); own != nil && !s.isHandedOut(key, own) && given.kind != token.TYPE && given.method == "" && !slices.Contains(s.Borrowed, key) {
		return own
	}
	// An answer gets its own copy of a variable that the master never changes, so it cannot change the test's.
	if given.kind == token.VAR && !s.assigned[key] && strings.Contains(given.text, "=") && !s.Master[given.cell].IsAnswer {
		if s.copies[given] == nil {
			own := *given
			own.isMasters, own.cell = false, -1
			s.copies[given] = &own
		}
		return s.copies[given]
	}
	return given
}

// isHandedOut reports whether a declaration of the submission is the master's work, perhaps edited in its place.
func (s *scope) isHandedOut(key string, d *declaration) bool {
	from := s.origin(d.cell)
	return s.spelled[spelling(d.text)] || from >= 0 && !s.Master[from].IsAnswer &&
		slices.ContainsFunc(s.master.declarations, func(m *declaration) bool { return m.cell == from && slices.Contains(m.keys(), key) })
}

// choose returns the student's declaration of a name, or nil. As when a notebook runs, it is the last one above
// the test. But cells get moved and copied, so the student's own work anywhere wins over what was handed out.
func (s *scope) choose(key string) *declaration {
	candidates := slices.DeleteFunc(slices.Clone(s.offered[key]), func(d *declaration) bool { return s.rejected[d] })
	if len(candidates) == 0 {
		return nil
	}
	merits := func(d *declaration) []bool {
		from := s.origin(d.cell)
		isInOtherAnswer := s.isAnswer(key) && from >= 0 && s.Master[from].IsAnswer && from != s.masters[key].cell
		return []bool{!s.Submission[d.cell].IsAsSent && !s.isHandedOut(key, d), !isInOtherAnswer, d.cell <= s.testAt}
	}
	slices.Reverse(candidates) // of equals, MaxFunc takes the first
	return slices.MaxFunc(candidates, func(a, b *declaration) int {
		return slices.CompareFunc(merits(a), merits(b), func(x, y bool) int { return cmp.Compare(count(x), count(y)) })
	})
}

func count(is bool) int {
	if is {
		return 1
	}
	return 0
}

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
