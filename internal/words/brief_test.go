package words

import "testing"

func TestBriefHasNoExponentForAnyUsualNumber(t *testing.T) {
	for x, want := range map[float64]string{25021.4: "25,021", -25021.5: "-25,022", 999.99: "1,000", 12.3456: "12.35", 0.000012346: "0.00001235", 0: "0", 3e12: "3,000,000,000,000"} {
		if got := Brief(x); got != want {
			t.Errorf("Brief(%v) = %q, want %q", x, got, want)
		}
	}
}
