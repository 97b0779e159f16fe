package hex

import (
	"cmp"
	"fmt"
	"slices"
)

// A Solution is a game's commands, as the contest's JSON has them.
type Solution struct {
	ProblemID int    `json:"problemId"`
	Seed      int    `json:"seed"`
	Tag       string `json:"tag,omitempty"`
	Letters   string `json:"solution"`
}

// ParseSolutions reads the contest's list of solutions.
func ParseSolutions(text string) ([]Solution, error) {
	var written []struct {
		ProblemID *int    `json:"problemId"`
		Seed      *int    `json:"seed"`
		Tag       string  `json:"tag"`
		Letters   *string `json:"solution"`
	}
	if err := decode(text, "a list of solutions", &written); err != nil {
		return nil, err
	}
	solutions := make([]Solution, len(written))
	for i, w := range written {
		if err := cmp.Or(required("problemId", w.ProblemID != nil), required("seed", w.Seed != nil), required("solution", w.Letters != nil)); err != nil {
			return nil, fmt.Errorf("entry %d: %w", i+1, err)
		}
		solutions[i] = Solution{*w.ProblemID, *w.Seed, w.Tag, *w.Letters}
	}
	return solutions, nil
}

// LoadSolutions parses a file, or standard input if path is "-".
func LoadSolutions(path string) ([]Solution, error) { return load(path, ParseSolutions) }

// Solution returns the game's commands so far, to write with encoding/json.
func (g Game) Solution() Solution {
	return Solution{ProblemID: g.Problem().id(), Seed: g.seed, Letters: g.Letters()}
}

func (p Problem) id() int {
	if p.rules == nil {
		return 0
	}
	return p.definition.ID
}

// Replay plays a solution. It is an error if that is for another problem, or for a seed that the problem does not list.
func (p Problem) Replay(s Solution) (Game, error) {
	switch {
	case p.rules == nil:
		return Game{}, errNoProblem
	case s.ProblemID != p.definition.ID:
		return Game{}, fmt.Errorf("the solution is for problem %d, not %d", s.ProblemID, p.definition.ID)
	case !slices.Contains(p.definition.SourceSeeds, s.Seed):
		return Game{}, fmt.Errorf("problem %d has no seed %d", p.definition.ID, s.Seed)
	}
	return p.Start(s.Seed).Type(s.Letters)
}
