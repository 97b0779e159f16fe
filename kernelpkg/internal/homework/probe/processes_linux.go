package probe

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// forbidProcesses lets the program start threads but no processes, each of which would have a memory limit of its own.
// It does nothing where the system has no such filters.
func forbidProcesses() {
	const (
		load   = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS
		ifIs   = unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K
		ifHas  = unix.BPF_JMP | unix.BPF_JSET | unix.BPF_K
		answer = unix.BPF_RET | unix.BPF_K

		callAt, firstArgumentAt = 0, 16 // offsets in what the filter is given
	)
	refuse := unix.SockFilter{Code: answer, K: unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)}
	refused := []uint32{unix.SYS_CLONE3}
	if runtime.GOARCH == "amd64" {
		const fork, vfork = 57, 58
		refused = append(refused, fork, vfork)
	}
	filter := []unix.SockFilter{{Code: load, K: callAt}}
	for _, call := range refused {
		filter = append(filter, unix.SockFilter{Code: ifIs, K: call, Jf: 1}, refuse)
	}
	filter = append(filter,
		unix.SockFilter{Code: ifIs, K: unix.SYS_CLONE, Jf: 3},
		unix.SockFilter{Code: load, K: firstArgumentAt},
		unix.SockFilter{Code: ifHas, K: unix.CLONE_THREAD, Jt: 1},
		refuse,
		unix.SockFilter{Code: answer, K: unix.SECCOMP_RET_ALLOW},
	)
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	_ = unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
	_, _, _ = unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC, uintptr(unsafe.Pointer(&program)))
}
