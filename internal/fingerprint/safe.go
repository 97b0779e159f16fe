package fingerprint

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A Safety says whether a call can be trusted to do the same again, given the same values.
type Safety int

const (
	// Unknown code may read or change anything.
	Unknown Safety = iota
	// Safe code depends on its arguments alone, apart from the clock and unseeded
	// randomness, and changes nothing but them. It may print.
	Safe
	// Loader code also reads a file, and records that in package inputs.
	Loader
	// Store code reads the runs of an experiment.
	Store
)

// safePackages are safe as a whole, with the packages below them.
var safePackages = strings.Fields(`
	bufio bytes cmp compress container crypto/md5 crypto/rand crypto/sha1 crypto/sha256 crypto/sha512 encoding errors hash
	image index/suffixarray internal iter maps math reflect regexp slices sort strconv strings sync text/scanner
	text/tabwriter unicode unique
	github.com/dustin/go-humanize github.com/go-echarts/go-echarts/v2/charts github.com/go-echarts/go-echarts/v2/opts
	golang.org/x/sync gonum.org/v1/gonum`)

// safeNames are those of packages that also have other things. A method is written Type.Method.
var safeNames = sync.OnceValue(func() map[string]*regexp.Regexp {
	patterns := map[string]string{
		"context": `Context(\.(Done|Err|Deadline))?|Background|TODO|Cause|Canceled|DeadlineExceeded|CancelFunc|WithCancel|WithTimeout|WithDeadline|WithoutCancel`,
		"fmt":     `(Print|Sprint|Fprint|Append|Sscan|Fscan)(f|ln)?|Errorf|wrapErrors?|(Stringer|GoStringer|State|Formatter)(\.\w+)?`,
		"io":      `[\w.]+`,
		"log":     `(Print|Panic|Fatal)(f|ln)?`,
		"os":      `Stdout|Stderr|Exit`,
		"path":    `\w+`,
		"runtime": `GC|Gosched|KeepAlive|NumCPU|MemStats|ReadMemStats`,
		"time": `Now|Since|Until|Sleep|After|AfterFunc|Tick|NewTimer|NewTicker|ParseDuration|(Duration|Timer|Ticker)(\.\w+)?|` +
			`Time(\.(Sub|Add|Before|After|Equal|Compare|IsZero|Unix\w*))?`, // all else may depend on the time zone

		"path/filepath": `Base|Clean|Dir|Ext|Join|Split`,

		Module + "/kernelpkg/nb":       `Context|Must|Keep|KeepVersion|Show|NewProgress|Progress(\.\w+)?|(HTML|Markdown|SVG)(\.\w+)?`,
		Module + "/solvers/experiment": `[A-Z]\w*|(Run|Results|Summary|Estimate|Group|Outcome)\.\w+`,
	}
	compiled := map[string]*regexp.Regexp{}
	for pkg, pattern := range patterns {
		compiled[pkg] = regexp.MustCompile(`^(` + pattern + `)$`)
	}
	return compiled
})

// SafetyOf takes a package's path, and the name of a function, a type, a variable or a Type.Method in it.
//
// In the library, whatever reads or writes a user's file is named Load… or Save…. A test holds it to that.
func SafetyOf(pkg, name string) Safety {
	inLibrary := strings.HasPrefix(pkg, Module+"/")
	last := name[strings.LastIndex(name, ".")+1:]
	switch {
	case inLibrary && strings.HasPrefix(last, "Save"):
		return Unknown
	case pkg == Module+"/solvers/experiment" && (name == "Load" || name == "Experiment.Run" || name == "Experiment.Results"):
		return Store
	case inLibrary && strings.HasPrefix(last, "Load"):
		return Loader
	case safeNames()[pkg] != nil:
		if safeNames()[pkg].MatchString(name) {
			return Safe
		}
		return Unknown
	case slices.ContainsFunc(safeInLibrary, isOrHolds(pkg)), slices.ContainsFunc(safePackages, isOrHolds(pkg)):
		return Safe
	}
	return Unknown
}

// safeInLibrary leaves out the cache of tables, whose contents a program may ask about.
var safeInLibrary = []string{
	Module + "/internal", Module + "/solvers", Module + "/tables/pruning",
	Module + "/kernelpkg/cell", Module + "/kernelpkg/internal", Module + "/kernelpkg/plot", Module + "/kernelpkg/view",
}

func isOrHolds(pkg string) func(string) bool {
	return func(listed string) bool { return pkg == listed || strings.HasPrefix(pkg, listed+"/") }
}
