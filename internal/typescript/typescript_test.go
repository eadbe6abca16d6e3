package typescript

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/tickwire/tickwire"
)

const rules = "github.com/tickwire/tickwire/internal/typescript/testdata/rules"

func sourceFiles(t testing.TB) func(string) []string {
	out, err := exec.Command("go", "list", "-deps", "-f", "{{.ImportPath}}{{range .GoFiles}}\t{{$.Dir}}/{{.}}{{end}}", rules).Output()
	if err != nil {
		t.Fatal(err)
	}
	files := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		parts := strings.Split(strings.TrimSpace(line), "\t")
		files[parts[0]] = parts[1:]
	}
	return func(importPath string) []string { return files[importPath] }
}

func TestConstants(t *testing.T) {
	const want = `
/** Title is what * / the page shows. */
export const title = "Ada's \"game\"\n\u003c/script\u003eé";
export const calm = 1;
/** and armed */
export const angry = 3;
export const width = 800;
export const height = 600;
export const third = 0.3333333333333333;
export const north = -1.5707963267948966;
/** (in seconds) */
export const round = 90.5;
export const skill = 3;
export const wide = true;
export const everything = 18446744073709551615n;
export const corners = 3;
export const Default = 97;
export const HP = 1;
export const Hp = 2;
`
	if got := string(Constants(rules, sourceFiles(t))); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func BenchmarkConstants(b *testing.B) {
	files := sourceFiles(b)
	for b.Loop() {
		Constants(rules, files)
	}
}

func TestOptionRanges(t *testing.T) {
	type options struct {
		Rounds  int     `net:"min=1,max=9"`
		Gravity float64 `net:"min=0.5,max=2,step=1/4"`
		Motto   string  `net:"len=20"`
		Teams   bool
		Laps    []uint8 `net:"len=3,max=5"`
	}
	game, err := tickwire.Game[struct{}]{Name: "a", Parts: []tickwire.Part{tickwire.NewOptions(options{Rounds: 1, Gravity: 1})}}.Compile()
	if err != nil {
		t.Fatal(err)
	}
	const want = `"optionRanges":{"gravity":{"max":2,"min":0.5,"step":0.25},"laps":{"each":{"max":5,"min":0,"step":1},"maxLength":3},` +
		`"motto":{"maxLength":20},"rounds":{"max":9,"min":1,"step":1}}`
	if got := Module(game); !strings.Contains(got, want) {
		t.Errorf("no %s in:\n%s", want, got)
	}
}
