package web

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/display"
	"github.com/puzzlelab/puzzlelab/solvers/tiles"
)

func TestADatabasesCardHasAKeyToItsColors(t *testing.T) {
	var groups []tiles.Group
	for _, members := range [][]int{{7, 8}, {1, 2, 3}, {4, 5, 6}} {
		groups = append(groups, tiles.Group{Tiles: members, Counts: []int64{1}})
	}
	cards := tiles.Tables{Puzzle: tiles.Eight, Partitions: [][]tiles.Group{groups}}.Look().(display.Column)
	drawings := probe[[]string](t, "drawings", []any{cards[0], tiles.Eight.Solved().Look()})
	for _, svg := range drawings[0] {
		fill := func(pattern string) string {
			match := regexp.MustCompile(pattern).FindStringSubmatch(svg)
			if match == nil {
				t.Fatalf("nothing matches %s in\n%s", pattern, svg)
			}
			return match[1]
		}
		for i, group := range groups {
			key := fill(fmt.Sprintf(`<rect[^>]* fill="([^"]+)"[^>]*/><text[^>]*>Group %c<`, 'A'+i))
			tile := fill(fmt.Sprintf(`data-tile="%d"[^>]*><rect[^>]* fill="([^"]+)"`, group.Tiles[0]))
			if key != tile {
				t.Errorf("the group of %v is %s, and its key is %s", group.Tiles, tile, key)
			}
		}
	}
	if strings.Contains(drawings[1][0], "Group") {
		t.Error("a plain board has a key")
	}
}
