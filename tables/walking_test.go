package tables

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

func TestEmbeddedTablesAreWhatGenerateWrites(t *testing.T) {
	for _, axis := range Axes() {
		built := BuildWalking(axis)
		if !bytes.Equal(testenv.Must(built.MarshalBinary())(t), testenv.Must(files.ReadFile(axis.File()))(t)) {
			t.Errorf("%s is stale: run go generate ./tables", axis.File())
		}
		if !reflect.DeepEqual(testenv.Must(LoadWalking(axis))(t), built) {
			t.Errorf("%s does not read back", axis.File())
		}
	}
	if embedded := testenv.Must(files.ReadDir("walking"))(t); len(embedded) != len(Axes()) {
		t.Errorf("%d files are embedded for %d axes", len(embedded), len(Axes()))
	}
}

func TestTakahashisFigures(t *testing.T) {
	small, large := BuildWalking(Axis{3, 3, 2}), BuildWalking(Axis{4, 4, 3})
	if len(small.Distance) != 105 || len(large.Distance) != 24964 || slices.Max(large.Distance) != 35 {
		t.Errorf("%d and %d states, largest %d", len(small.Distance), len(large.Distance), slices.Max(large.Distance))
	}
}
