package automata

import (
	"fmt"
	"math/big"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/testenv"
)

// BenchmarkHashLife compares the CPU time of whole processes: the step command, and lifelib. That peer
// takes a macrocell file and the logarithm of a round, and writes the population modulo 1,000,000,007.
func BenchmarkHashLife(b *testing.B) {
	peer, dir := testenv.Peer("lifelib"), b.TempDir()
	if peer == "" {
		b.Skip("lifelib is not among the peers")
	}
	program := filepath.Join(dir, "puzzlelab")
	testenv.OK(b, exec.Command("go", "build", "-o", program, testenv.Root()).Run())
	timed := func(b *testing.B, name string, args ...string) (output string, seconds float64) {
		command := exec.Command(name, args...)
		output = string(testenv.Must(command.Output())(b))
		return output, (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds()
	}
	soup := func(side int) Grid {
		return testenv.Must(testenv.Must(Soup(side, side, 0.5, 2027))(b).On(Plane, 0, 0))(b)
	}
	golly := func(name string) Grid { return testenv.Must(Load(filepath.Join(gollyPatterns, name)))(b) }
	for _, job := range []struct {
		name  string
		start Grid
		power int
	}{
		{"soup-256", soup(256), 20}, {"soup-1024", soup(1024), 20},
		{"lidka", golly("Life/Methuselahs/lidka-predecessor.rle"), 20},
		{"turing-machine", golly("Life/Signal-Circuitry/Turing-Machine-3-state.rle"), 20},
		{"metapixel-galaxy", golly("HashLife/metapixel-galaxy.mc.gz"), 20},
		{"metacatacryst", golly("HashLife/metacatacryst.mc"), 30},
		{"metapixel-p216-gun", golly("HashLife/metapixel-p216-gun.mc.gz"), 18},
		{"gotts-dots", golly("HashLife/gotts-dots.mc"), 34},
		{"hexadecimal", golly("HashLife/hexadecimal.mc.gz"), 15},
		{"linear-propagator", golly("HashLife/linear-propagator-p237228340.mc.gz"), 20},
		{"unlimited-novelty", golly("HashLife/unlimited-novelty.mc"), 17},
		{"four-primers", golly("Life/Miscellaneous/four-primers.rle.gz"), 15},
		{"breeder", golly("Life/Breeders/breeder.lif"), 30},
		{"wedge-grow", golly("HashLife/wedge-grow.mc"), 24},
		// Those below played no part in the tuning.
		{"catacryst", golly("HashLife/catacryst.mc"), 24},
		{"mosquito5", golly("HashLife/mosquito5.mc"), 22},
		{"ruler", golly("HashLife/ruler.mc"), 30},
		{"metapixel-parity64", golly("HashLife/metapixel-parity64.mc.gz"), 16},
		{"loafer-gun", golly("HashLife/loafer-gun-p8388608-linear.mc.gz"), 18},
		{"demonoid", golly("HashLife/demonoid-c512-hashlife-friendly.mc.gz"), 16},
		{"twin-primes", golly("Life/Miscellaneous/twinprimes.rle"), 16},
		{"unit-life-cell", golly("Life/Signal-Circuitry/Unit-Life-Cell-512x512.rle"), 20},
		{"iwona", golly("Life/Methuselahs/iwona.rle"), 20},
		{"puffer-train", golly("Life/Puffers/puffer-train.rle"), 20},
	} {
		path := filepath.Join(dir, job.name+".mc")
		testenv.OK(b, job.start.Save(path))
		b.Run(job.name, func(b *testing.B) {
			medians(b, func() map[string]float64 {
				record, ours := timed(b, program, "step", path, "--to", fmt.Sprint("2^", job.power), "--cores", "1", "--json")
				want, theirs := timed(b, peer, path, fmt.Sprint(job.power))
				alive := new(big.Int)
				testenv.Must(fmt.Sscanf(record, `{"alive":%d`, alive))(b)
				if alive.Mod(alive, big.NewInt(1_000_000_007)).String() != strings.TrimSpace(want) {
					b.Fatalf("lifelib finds %s, and we %s", want, record)
				}
				return map[string]float64{"s": ours, "s/lifelib": theirs, "x-lifelib": theirs / ours}
			})
		})
	}
}
