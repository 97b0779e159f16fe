// Generate rewrites the embedded Walking Distance tables. Run it with go generate.
package main

import (
	"log"
	"os"

	"github.com/puzzlelab/puzzlelab/tables"
)

func main() {
	for _, axis := range tables.Axes() {
		data, err := tables.BuildWalking(axis).MarshalBinary()
		if err == nil {
			err = os.WriteFile(axis.File(), data, 0o644)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}
