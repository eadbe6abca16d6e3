package devloop

import (
	"strings"
	"testing"

	"rsc.io/qr"
)

func TestLinksAreShownOnceWithACodeForPhones(t *testing.T) {
	const phones = "http://192.0.2.7:8080/"
	var out strings.Builder
	l := links{out: &out, lan: true, shown: map[string]bool{}}
	for range 2 {
		l.print("Open http://127.0.0.1:8080/")
		l.print("Open " + phones)
		l.print("from the host")
	}
	picture, found := strings.CutPrefix(out.String(),
		"Open http://127.0.0.1:8080/\nThe inspector is at http://127.0.0.1:8080/tickwire/inspector/\nOpen "+phones+"\n")
	picture, ends := strings.CutSuffix(picture, "\nfrom the host\nfrom the host\n")
	code, err := qr.Encode(phones, qr.L)
	if !found || !ends || err != nil {
		t.Fatalf("%v in:\n%s", err, &out)
	}
	lines := strings.Split(strings.NewReplacer("\x1b[30;107m", "", "\x1b[0m", "").Replace(picture), "\n")
	for y := range code.Size + 8 {
		for x := range code.Size + 8 {
			if dark := strings.ContainsRune([]string{"▀█", "▄█"}[y%2], []rune(lines[y/2])[x]); dark != code.Black(x-4, y-4) {
				t.Fatalf("module %d, %d is wrong in:\n%s", x, y, picture)
			}
		}
	}
}
