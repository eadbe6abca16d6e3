package datagram

import (
	"bytes"
	"crypto/sha256"
	"crypto/x509"
	"testing"
	"time"
)

func TestCertificatesRotateWithoutBreakingAnOffer(t *testing.T) {
	var c certificates
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	offered, _ := c.at(now)
	seen := map[[sha256.Size]byte]bool{}
	for range 24 * 40 {
		now = now.Add(time.Hour)
		pair, err := c.at(now)
		if err != nil {
			t.Fatal(err)
		}
		hash := sha256.Sum256(pair.current.Certificate[0])
		leaf, _ := x509.ParseCertificate(pair.current.Certificate[0])
		if day := 24 * time.Hour; leaf.NotAfter.Sub(leaf.NotBefore) >= 14*day || now.Add(-day).Before(leaf.NotBefore) || now.Add(day).After(leaf.NotAfter) {
			t.Fatalf("at %v, the certificate is valid from %v to %v", now, leaf.NotBefore, leaf.NotAfter)
		}
		if !bytes.Contains(offered.hashes, hash[:]) {
			t.Fatalf("at %v, the offer of an hour ago does not name the certificate", now)
		}
		offered, seen[hash] = pair, true
	}
	if len(seen) != 11 {
		t.Errorf("40 days took %d certificates", len(seen))
	}
}
