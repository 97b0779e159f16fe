package e2e

import "testing"

func TestARuleIsRefusedHoweverRareItsChance(t *testing.T) {
	t.Parallel()
	rule := func(body string) string {
		return "\nrule := automata.NewRule(\"fire\", automata.Beside, 3, func(cell int, around automata.Neighbors) int {\n" + body + "\n})\n" +
			"fmt.Println(\"next:\", rule.Apply(1, 0, 0, 0, 0))"
	}
	runSteps(t,
		fails("%%"+rule("if rand.Float64() < 1e-12 { return 2 }; return cell"), "a function in this cell calls rand.Float64", "write a step function"),
		fails("%%\nsource := rand.New(rand.NewSource(1))"+rule("if source.Float64() < 1e-12 { return 2 }; return cell"), "calls rand.Rand.Float64"),
		fails("func isStruck() bool { return rand.Float64() < 1e-12 }\n%%"+rule("if isStruck() { return 2 }; return cell"), "func isStruck calls rand.Float64"),
		// Chance that has been drawn already is only a table.
		says("func drawn() []int { return []int{0, 2, rand.Intn(3)} }\nvar table = drawn()\n%%"+rule("return table[cell]"), "next: 2"),
		says("var kept = nb.Keep(drawn)\n%%"+rule("return kept()[cell]"), "next: 2"),
	)
}
