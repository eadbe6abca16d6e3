package datagram

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"sync/atomic"
	"time"
)

const (
	// Browsers trust a certificate by its hash only if it is valid for under 14 days.
	validity = 13 * 24 * time.Hour
	// backdating allows for players' clocks that are behind.
	backdating = 2 * 24 * time.Hour
	rotation   = 4 * 24 * time.Hour
)

// certificates holds the certificate in use and the next one. Clients are given both hashes, so a
// rotation between an offer and its handshake does no harm.
type certificates struct{ pair atomic.Pointer[pair] }

type pair struct {
	current, next *tls.Certificate
	hashes        []byte
	rotateAt      time.Time
}

// at returns the pair for a time. It takes a fraction of a millisecond once every few days.
func (c *certificates) at(now time.Time) (*pair, error) {
	old := c.pair.Load()
	if old != nil && now.Before(old.rotateAt) {
		return old, nil
	}
	fresh := &pair{rotateAt: now.Add(rotation)}
	var err error
	if old != nil && now.Before(old.rotateAt.Add(rotation)) {
		fresh.current, fresh.rotateAt = old.next, old.rotateAt.Add(rotation)
	} else if fresh.current, err = newCertificate(now); err != nil {
		return nil, err
	}
	if fresh.next, err = newCertificate(fresh.rotateAt); err != nil {
		return nil, err
	}
	for _, certificate := range []*tls.Certificate{fresh.current, fresh.next} {
		hash := sha256.Sum256(certificate.Certificate[0])
		fresh.hashes = append(fresh.hashes, hash[:]...)
	}
	c.pair.CompareAndSwap(old, fresh)
	return c.pair.Load(), nil
}

func newCertificate(from time.Time) (*tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{
		NotBefore: from.Add(-backdating), NotAfter: from.Add(validity - backdating),
		KeyUsage: x509.KeyUsageDigitalSignature, // Chromium refuses one with no extension
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, &key.PublicKey, key)
	return &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, err
}
