// Package deploy_test keeps the files for deploying in step with the server's flags.
package deploy_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tickwire/tickwire/internal/serverflags"
)

func TestEveryVariableThatAFileSetsIsOneThatTheServerReads(t *testing.T) {
	known := new(serverflags.Flags).Env()
	for _, file := range []string{"tickwire.service", "Dockerfile", "compose.yaml", "kubernetes.yaml"} {
		text, err := os.ReadFile(file)
		names := regexp.MustCompile(`TICKWIRE_\w+`).FindAllString(string(text), -1)
		if len(names) == 0 {
			t.Errorf("%s sets no variable (%v)", file, err)
		}
		for _, name := range names {
			if !slices.ContainsFunc(known, func(setting string) bool { return strings.HasPrefix(setting, name+"=") }) {
				t.Errorf("%s sets %s, which no flag has", file, name)
			}
		}
	}
}
