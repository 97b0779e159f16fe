package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"os"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/puzzlelab/puzzlelab/internal/inputs"
	"github.com/puzzlelab/puzzlelab/internal/save"
	"github.com/puzzlelab/puzzlelab/solvers/automata"
	"github.com/puzzlelab/puzzlelab/solvers/search"
)

type stepCommand struct {
	File   string  `arg:"" help:"A room, or a pattern in RLE, plaintext, macrocell, MCell or Life 1.05 or 1.06, perhaps packed with gzip; - is standard input."`
	Rule   string  `placeholder:"RULE" help:"adjacent, sight, or a rule such as B3/S23, HighLife, B2/S34H, B2-a/S12, 345/2/4, W110, Wireworld or LifeHistory, perhaps with bounds as in B3/S23:T64,64 (default: the file's, or else adjacent for a room and Life for a pattern)."`
	To     *string `placeholder:"N" help:"Answer for exactly round N, up to 2^60. Write it as 1000000, 1e6 or 2^20."`
	Rounds *int    `placeholder:"N" help:"A limit on the search for a repeat: a run that repeats sooner answers for that earlier round (default: 100,000 for a room and 10,000 for a pattern)."`
	Engine string  `placeholder:"NAME" help:"naive, cached, bit-parallel or, on the plane, hashlife (default: the fastest for the grid)."`
	Memory string  `placeholder:"SIZE" help:"The most memory for HashLife, such as 500MB (default: a quarter of the machine's, up to 4 GiB)."`
	Cores  int     `placeholder:"N" help:"The most cores to use (default: all)."`
	Output string  `short:"o" placeholder:"OUT" help:"Save the last grid: as RLE for .rle, as a macrocell file for .mc, as a picture for .png, and otherwise as plain text; - is standard output."`
	JSON   bool    `name:"json" help:"Write a line of JSON."`
}

func (s stepCommand) Run(c call) error {
	options, err := s.options()
	if err != nil {
		return err
	}
	play := runToRepeat
	if s.To != nil {
		round, errInRound := parseRound(*s.To)
		if errInRound != nil {
			return errInRound
		}
		play = func(ctx context.Context, grid automata.Grid, options automata.Options) (stepAnswer, error) {
			return runToRound(ctx, grid, round, options)
		}
	}
	grid, err := automata.Load(s.File)
	if err == nil && s.Rule != "" {
		grid, err = grid.WithRule(s.Rule)
	}
	if err == nil && s.Output != "" {
		err = grid.CheckFileName(s.Output)
	}
	if err != nil {
		return err
	}
	answer, err := play(c.ctx, grid, options)
	if err != nil {
		return fmt.Errorf("%s: %w", s.File, err)
	}
	summary := os.Stdout
	if s.Output == save.Stdout {
		summary = os.Stderr // so that the grid can be piped
	}
	if s.JSON {
		err = json.NewEncoder(summary).Encode(answer.record)
	} else {
		_, err = fmt.Fprintln(summary, answer.summary)
	}
	if s.Output != "" {
		err = errors.Join(err, answer.end.Save(s.Output))
	}
	return errors.Join(err, answer.shortfall, c.ctx.Err())
}

func (s stepCommand) options() (automata.Options, error) {
	options := automata.Options{Engine: automata.Engine(strings.ToLower(s.Engine)), Cores: s.Cores}
	if s.Rounds != nil {
		if options.Rounds = *s.Rounds; options.Rounds < 1 {
			return options, errors.New("--rounds must be at least 1")
		}
		if s.To != nil {
			return options, errors.New("give --to for exactly one round, or --rounds to limit the search for a repeat, but not both")
		}
	}
	if s.Memory != "" {
		bytes, err := humanize.ParseBytes(s.Memory)
		if options.Memory = int64(bytes); err != nil || options.Memory < 1 {
			return options, fmt.Errorf("--memory is a size such as 500MB, not %q", s.Memory)
		}
	}
	return options, nil
}

// A stepAnswer is what the command writes, with or without --to.
type stepAnswer struct {
	summary   fmt.Stringer
	record    stepRecord
	end       automata.Grid
	shortfall error // the round that was asked for was not reached
}

func runToRepeat(ctx context.Context, grid automata.Grid, options automata.Options) (stepAnswer, error) {
	run, err := automata.Run(ctx, grid, options)
	record := stepRecord{
		Alive: big.NewInt(int64(run.Alive)), Rounds: run.Rounds, Period: &run.Period, Seconds: run.Time.Seconds(),
		Status: run.Status, Rule: run.Start.Rule().String(), Reason: run.Reason, Note: run.Start.Caveat(),
	}
	if ship := run.Spaceship; ship.Period > 0 {
		record.Spaceship = map[string]int{"period": ship.Period, "rows": ship.Displacement.Row, "columns": ship.Displacement.Column}
	}
	return stepAnswer{summary: run, record: record, end: run.End}, err
}

func runToRound(ctx context.Context, grid automata.Grid, round int, options automata.Options) (stepAnswer, error) {
	future, err := automata.RunTo(ctx, grid, round, options)
	answer := stepAnswer{summary: future, end: future.End, record: stepRecord{
		Alive: future.End.Population(), Rounds: future.Round, Seconds: future.Time.Seconds(), Status: future.Status,
		Rule: future.Start.Rule().String(), Engine: future.Engine, Reason: future.Reason, Note: future.Start.Caveat(),
	}}
	if future.Status == search.Limit {
		answer.shortfall = fmt.Errorf("round %s was not reached", humanize.Comma(int64(round)))
	}
	return answer, err
}

// The ways to write a round: with or without separators between its thousands, as 2.5e6 or 1e+06, or as a power such as 2^20.
var (
	decimalForm = inputs.Pattern(`^(\d{1,3}([,_]\d{3})+|\d{1,30})(\.\d{1,30}e\+?\d{1,2}|e\+?\d{1,2})?$`)
	powerForm   = inputs.Pattern(`^(\d{1,30})\^(\d{1,2})$`)
)

func parseRound(text string) (int, error) {
	var round *big.Rat
	text = strings.TrimSpace(text)
	if decimalForm().MatchString(text) {
		round, _ = new(big.Rat).SetString(strings.NewReplacer(",", "", "_", "").Replace(text))
	} else if match := powerForm().FindStringSubmatch(text); match != nil {
		base, _ := new(big.Int).SetString(match[1], 10)
		exponent, _ := new(big.Int).SetString(match[2], 10)
		round = new(big.Rat).SetInt(base.Exp(base, exponent, nil))
	}
	if round != nil && round.IsInt() && round.Cmp(big.NewRat(automata.LastRound, 1)) <= 0 {
		return int(round.Num().Int64()), nil
	}
	return 0, fmt.Errorf("--to is a round from 0 to 2^60, written as 1000000, 1e6 or 2^20, not %q", text)
}

// A stepRecord is the line of --json.
type stepRecord struct {
	Alive     *big.Int        `json:"alive"`
	Rounds    int             `json:"rounds"`
	Period    *int            `json:"period,omitempty"` // not with --to, which does not look for one
	Seconds   float64         `json:"seconds"`
	Status    search.Status   `json:"status"`
	Rule      string          `json:"rule"`
	Engine    automata.Engine `json:"engine,omitempty"`
	Spaceship map[string]int  `json:"spaceship,omitempty"`
	Reason    string          `json:"reason,omitempty"`
	Note      string          `json:"note,omitempty"`
}
