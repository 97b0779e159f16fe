package cache_test

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/puzzlelab/puzzlelab/tables/cache"
)

func ExampleOpen() {
	home, _ := os.MkdirTemp("", "tables")
	defer os.RemoveAll(home)
	os.Setenv("PUZZLELAB_HOME", home)

	squares := cache.Recipe{Name: "squares-v1", Build: func(_ context.Context, w io.Writer) error {
		fmt.Println("building")
		_, err := w.Write([]byte{0, 1, 4, 9})
		return err
	}}
	for range 2 {
		fmt.Println(cache.Open(context.Background(), squares))
	}
	// Output:
	// building
	// [0 1 4 9] <nil>
	// [0 1 4 9] <nil>
}
