//go:build !amd64

package quadtree

import (
	"unsafe"

	"github.com/puzzlelab/puzzlelab/internal/machine"
)

func fetch(base unsafe.Pointer, size uintptr, numbers []uint32, mask uint32) {
	for _, number := range numbers {
		machine.Prefetch(unsafe.Add(base, uintptr(number&mask)*size))
	}
}
