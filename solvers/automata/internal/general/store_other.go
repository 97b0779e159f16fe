//go:build !amd64

package general

func (s *store) run() { s.runPortably() }
