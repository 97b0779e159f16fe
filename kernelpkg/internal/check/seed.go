package check

import (
	"hash/fnv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Student is the name of the student who is being marked, or "".
var Student string

// Seed returns a number below 2³¹ that depends on a name's letters and digits alone.
// Accents are taken off, as a keyboard and a file's name may write one in different ways.
func Seed(name string) int {
	hash := fnv.New32a()
	for _, r := range strings.ToLower(norm.NFD.String(name)) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			hash.Write([]byte(string(r)))
		}
	}
	return int(hash.Sum32() >> 1)
}
