package view

import (
	"unicode"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/solvers/tiles"
)

// Play shows a board to solve by clicking its tiles, or by moving its blank with the arrow keys, with the moves made and the Manhattan distance beside it.
func Play(b tiles.Board) any {
	card, ok := b.Look().(display.Card)
	if !ok {
		return b
	}
	card.Picture.Drawer = "play"
	return card
}

// Walking shows a board beside the two matrices that Walking Distance sees, and plays how they change with some moves.
func Walking(b tiles.Board, moves string) (any, error) {
	if _, err := b.Move(moves); err != nil {
		return nil, err
	}
	var made []rune
	at := b
	for _, letter := range moves {
		if next, _ := at.Move(string(letter)); next != at { // what Move skips is no move
			at, made = next, append(made, unicode.ToUpper(letter))
		}
	}
	replay := tiles.Result{Board: b, Moves: string(made)}
	picture := replay.Look().(display.Card).Picture
	var walks [][2]tiles.Walk
	for frame, board := range replay.Boards() {
		if frame == picture.Frames {
			break
		}
		rows, columns, err := board.Walks()
		if err != nil {
			return nil, err
		}
		walks = append(walks, [2]tiles.Walk{rows, columns})
	}
	picture.Drawer, picture.Data = "walking", map[string]any{"board": picture.Data, "walks": walks}
	return display.Card{Picture: picture}, nil
}
