package reader

import (
	"regexp"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/inputs"
)

// ruleLines are the ways to give a rule on a line of its own, which may be a comment.
var ruleLines = []func() *regexp.Regexp{
	inputs.Pattern(`^[#!\s"]*rule[\s"]*[:=](.*)$`),                                    // Rule: anything
	inputs.Pattern(`^(?:[#!\s"]*rule|#r)[\s,;]+([bs]?\d*/.*|[bs]\d.*|[a-z]+)$`),       // Rule 23/3, or XLife's #r 23/3
	inputs.Pattern(`^(?:#[cd]|[#!\s"]*)\s*(?:rule\w*[\s:=]*)?(b\d+/s\d*\S*)[\s,;]*$`), // B36/S23 alone
}

// noteStandIn reads the comment that is saved with a rule which Golly lacks.
func (s *Sheet) noteStandIn(l line) {
	if rest, ok := strings.CutPrefix(l.text, "#C The rule "); ok {
		if standIn, rule, ok := strings.Cut(rest, " stands for "); ok {
			s.standIn = []string{standIn, rule}
		}
	}
}

// noteRule reports whether a line gives the rule, and takes it. It refuses a second rule.
func (s *Sheet) noteRule(l line) (found bool, err error) {
	start := l.text[:min(len(l.text), maxHeader)]
	if words := strings.TrimLeft(start, "#! \t\""); words == "" || !strings.Contains("rRbBcCdD", words[:1]) {
		return false, nil // this spares rows of cells the patterns
	}
	for _, form := range ruleLines {
		match := form().FindStringSubmatch(start)
		if match == nil {
			continue
		}
		rule := strings.TrimFunc(match[1], isSeparator)
		if s.Rule != "" && !strings.EqualFold(s.Rule, rule) {
			return true, l.errorAt(0, "line %d has already given a rule: remove one of the two", s.RuleLine)
		}
		s.Rule, s.RuleLine = rule, l.number
		return true, nil
	}
	return false, nil
}
