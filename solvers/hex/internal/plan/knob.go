package plan

import (
	"fmt"
	"os"
	"strconv"
)

// Knob is temporary.
func Knob(name string, value float64) float64 {
	if v, err := strconv.ParseFloat(os.Getenv("K_"+name), 64); err == nil {
		return v
	}
	return value
}

func debug(values ...any) {
	if os.Getenv("K_debug") != "" {
		fmt.Fprintln(os.Stderr, values...)
	}
}
