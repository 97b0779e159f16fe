package cell

import (
	"context"

	"github.com/puzzlelab/puzzlelab/internal/fingerprint"
)

// A Piece is part of the source of a cell that has an experiment.
type Piece = fingerprint.Piece

// DescribePiece tells experiments about one, so that they know when their code has changed.
func DescribePiece(p Piece) bool { return fingerprint.Describe(p) }

// Task is the whole main function of a task on a cluster. There, an experiment's Run returns only if it fails.
func Task[Results any](run func(context.Context) (Results, error)) {
	_, err := run(context.Background())
	fail(err)
}
