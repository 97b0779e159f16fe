package machine

import "golang.org/x/sys/unix"

// preferHugePages saves address translations on random reads of a large table.
func preferHugePages(block []byte) {
	_ = unix.Madvise(block, unix.MADV_HUGEPAGE) // only a hint
}
