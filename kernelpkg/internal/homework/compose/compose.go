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
