// Package docs_test keeps the manual true: it runs the code that the pages show.
package docs_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Error(err)
	}
	return string(text)
}

func pages() []string {
	found, _ := filepath.Glob("*.md")
	return append(found, "../README.md", "../CHANGELOG.md")
}

// lines drops indentation and blank lines, which an excerpt may change.
func lines(text string) (kept []string) {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			kept = append(kept, line)
		}
	}
	return kept
}

func TestCodeInTheDocsIsAnExcerptOfCodeThatRuns(t *testing.T) {
	block := regexp.MustCompile("(?s)(?:<!-- from: (\\S+) -->\\s*)?```(?:go|ts)\n(.*?)```")
	for _, page := range pages() {
		for _, match := range block.FindAllStringSubmatch(read(t, page), -1) {
			excerpt := lines(match[2])
			if match[1] == "" {
				t.Errorf("%s: the code that starts %q does not say which file it is from", page, excerpt[0])
			} else if !strings.Contains(strings.Join(lines(read(t, "../"+match[1])), "\n"), strings.Join(excerpt, "\n")) {
				t.Errorf("%s: the code that starts %q is no longer in %s", page, excerpt[0], match[1])
			}
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	code := regexp.MustCompile("(?s)```.*?```|`.*?`")
	link := regexp.MustCompile(`\]\(([^)#:]+)[)#]`)
	for _, page := range pages() {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(read(t, page), ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), match[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}

func TestTheSmallestGameTakesAtMostSixtyLines(t *testing.T) {
	code := lines(read(t, "../examples/squares/squares.go") + read(t, "../examples/squares/web/main.ts"))
	code = slices.DeleteFunc(code, func(line string) bool { return strings.HasPrefix(line, "//") })
	if t.Log(len(code), "lines"); len(code) > 60 || len(code) == 0 {
		t.Fail()
	}
}
