package experiment

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/puzzlelab/puzzlelab/internal"
	"github.com/puzzlelab/puzzlelab/internal/fingerprint"
	"github.com/puzzlelab/puzzlelab/internal/must"
	"github.com/puzzlelab/puzzlelab/solvers"
	"github.com/puzzlelab/puzzlelab/tables"
)

// library has the source that is compiled into this program, by its top folder.
var library = map[string]fs.FS{"internal": internal.Source, "solvers": solvers.Source, "tables": tables.Source}

// A part of the library is a folder such as solvers/tiles, with all below it, or one file of this package.
var partOfImport = regexp.MustCompile(`^` + regexp.QuoteMeta(fingerprint.Module) + `/(solvers/experiment/\w+\.go|(solvers|internal)/\w+|tables)`)

// sourceOf returns a hash of the library's source that some imports reach. So a
// change to one puzzle's solver leaves the stored runs of the others good.
func sourceOf(imports []string) string {
	sums := map[string]fingerprint.Sum{}
	for i := 0; i < len(imports); i++ {
		match := partOfImport.FindStringSubmatch(imports[i])
		if match == nil || match[1] == "solvers/experiment" {
			continue
		}
		if _, known := sums[match[1]]; !known {
			p := readPart(match[1])
			sums[match[1]], imports = p.sum, append(imports, p.imports...)
		}
	}
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(sums)) {
		fmt.Fprintf(hash, "%s %x", name, sums[name])
	}
	return string(hash.Sum(nil))
}

type part struct {
	sum     fingerprint.Sum
	imports []string
}

var parts sync.Map

func readPart(name string) (p part) {
	if known, ok := parts.Load(name); ok {
		return known.(part)
	}
	top, below, _ := strings.Cut(name, "/")
	hash := sha256.New()
	_ = fs.WalkDir(library[top], path.Clean(below), func(file string, entry fs.DirEntry, err error) error { // embedded files can always be read
		if err != nil || entry.IsDir() || strings.HasSuffix(file, "_test.go") || strings.Contains(file, "testdata/") {
			return err
		}
		data := must.Get(fs.ReadFile(library[top], file))
		fmt.Fprintf(hash, "%q %x", file, sha256.Sum256(data))
		if strings.HasSuffix(file, ".go") {
			for _, after := range strings.Split(string(data), `"`+fingerprint.Module)[1:] {
				rest, _, _ := strings.Cut(after, `"`)
				p.imports = append(p.imports, fingerprint.Module+rest)
			}
		}
		return nil
	})
	hash.Sum(p.sum[:0])
	parts.Store(name, p)
	return p
}

// ownFile names a file of this package as sourceOf takes it.
func ownFile(name string) string { return fingerprint.Module + "/solvers/experiment/" + name }
