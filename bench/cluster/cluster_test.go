//go:build linux

package main

import (
	"os"
	"testing"
)

func TestMain(m *testing.M) {
	if os.Getenv(serverVariable) != "" {
		serve()
		return
	}
	m.Run()
}

func TestNoMatchEndsAndEachResultIsStoredOnce(t *testing.T) {
	for name, kill := range map[string]bool{"each server is restarted": false, "one is killed": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c, err := startCluster("")
			if err != nil {
				t.Fatal(err)
			}
			defer c.close()
			report, err := disturb(c, 36, kill)
			if err == nil {
				err = report.err()
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
}
