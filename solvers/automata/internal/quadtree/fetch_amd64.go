package quadtree

import "unsafe"

// fetch starts to bring some items of an array into the processor's cache, and does not wait for them.
// Each number is cut down by the mask, and an item has so many bytes.
//
//go:noescape
func fetch(base unsafe.Pointer, size uintptr, numbers []uint32, mask uint32)
