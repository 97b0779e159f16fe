package compose

import (
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

var generatorDeclaration = regexp.MustCompile(`^var \w+ (\* rand \. Rand )?= rand \. New \(`)

// isGenerator reports whether the declaration is of a source of random numbers, and not of what one of its methods returns.
func (d *declaration) isGenerator() bool {
	spelled := spelling(d.text)
	return generatorDeclaration.MatchString(spelled) && !strings.Contains(spelled, ") . ")
}

// CheckGenerators refuses a master in which two variables draw from one source of random numbers. A question's program
// has only the variables that it needs, so the second would not be the instance that the student saw in the notebook.
func CheckGenerators(master []Cell) error {
	s := newScope(Job{Master: master, Test: len(master) - 1})
	firstToDraw := map[*declaration]string{}
	for _, d := range s.master.declarations {
		if d.kind != token.VAR || len(d.names) == 0 || s.masters[d.names[0]] != d {
			continue
		}
		for _, used := range s.variablesUsedBy(d) {
			if first := firstToDraw[used]; first != "" && used.isGenerator() {
				return fmt.Errorf("cell %d: %s and %s both draw from %s, so a question that needs only one would get another instance than students see. "+
					"Make each in a function that has a generator of its own", d.cell+1, first, d.names[0], used.names[0])
			}
			firstToDraw[used] = d.names[0]
		}
	}
	return nil
}

// variablesUsedBy returns the master's other variables that a declaration names, itself or in the functions that it calls.
func (s *scope) variablesUsedBy(start *declaration) (variables []*declaration) {
	code := []*declaration{start}
	for i := 0; i < len(code); i++ {
		for _, m := range code[i].mentions {
			switch d := s.masters[m.name]; {
			case d == nil || slices.Contains(code, d) || slices.Contains(variables, d):
			case d.kind == token.FUNC:
				code = append(code, d)
			case d.kind == token.VAR:
				variables = append(variables, d)
			}
		}
	}
	return variables
}
