//go:build !tickwire_slim

package launch

import (
	"cmp"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/caddyserver/certmagic"
	"golang.org/x/net/idna"

	"github.com/tickwire/tickwire/internal/serverflags"
)

// automate has certmagic obtain and renew certificates. The authority's challenges are answered on
// the server's own listeners.
func (h *https) automate(flags *serverflags.Flags, address *net.TCPAddr, logger *slog.Logger) error {
	domains, err := parseDomains(flags.Domain)
	if err != nil {
		return err
	}
	authority, err := describeAuthority(flags, address)
	if err != nil {
		return err
	}
	data := cmp.Or(flags.Data, serverflags.DefaultData)
	if err := makeDataFolder(data); err != nil {
		return fmt.Errorf("%w; choose another folder with --data", err)
	}

	var magic *certmagic.Config
	made := make(chan struct{})
	defer close(made)
	authority.Logger = zapOnto(logger.With("part", "certificates"))
	cache := certmagic.NewCache(certmagic.CacheOptions{
		Logger: authority.Logger,
		GetConfigForCert: func(certmagic.Certificate) (*certmagic.Config, error) {
			<-made
			return magic, nil
		},
	})
	magic = certmagic.New(cache, certmagic.Config{
		Storage: &certmagic.FileStorage{Path: filepath.Join(data, "certificates")}, DefaultServerName: domains[0], Logger: authority.Logger,
	})
	issuer := certmagic.NewACMEIssuer(magic, authority)
	magic.Issuers = []certmagic.Issuer{issuer}
	h.config, h.plain, h.stop = magic.TLSConfig(), issuer.HTTPChallengeHandler(h.plain), cache.Stop
	h.start = func(ctx context.Context) error { return magic.ManageAsync(ctx, domains) }
	return nil
}

func parseDomains(typed []string) (domains []string, err error) {
	for _, text := range typed {
		domain, err := idna.Lookup.ToASCII(strings.TrimSuffix(strings.TrimSpace(text), "."))
		if err != nil || domain == "" {
			return nil, fmt.Errorf("--domain takes a name with no scheme, port or wildcard, such as play.example.com, and not %q", text)
		}
		domains = append(domains, domain)
	}
	return domains, nil
}

func describeAuthority(flags *serverflags.Flags, address *net.TCPAddr) (certmagic.ACMEIssuer, error) {
	authority := certmagic.ACMEIssuer{
		CA: flags.ACMEDirectory, Email: flags.ACMEEmail, Agreed: true, AltTLSALPNPort: address.Port, DisableHTTPChallenge: true,
	}
	if !address.IP.IsUnspecified() {
		authority.ListenHost = address.IP.String()
	}
	if redirect, err := net.ResolveTCPAddr("tcp", flags.RedirectAddr); err == nil && redirect.Port != 0 {
		authority.AltHTTPPort, authority.DisableHTTPChallenge = redirect.Port, false
	}
	if directory, err := url.Parse(flags.ACMEDirectory); flags.ACMEDirectory == "" && address.IP.IsLoopback() {
		return authority, errors.New("--domain needs an address that the certificate authority can reach: add --addr :443")
	} else if flags.ACMEDirectory != "" && (err != nil || directory.Scheme != "https" || directory.User != nil) {
		return authority, errors.New("--acme-directory takes an https URL with no password")
	}
	if flags.ACMERoot != "" {
		roots, err := os.ReadFile(flags.ACMERoot)
		if authority.TrustedRoots = x509.NewCertPool(); err != nil || !authority.TrustedRoots.AppendCertsFromPEM(roots) {
			return authority, fmt.Errorf("--acme-root: %w", cmp.Or(err, errors.New("the file holds no certificate in PEM")))
		}
	}
	return authority, nil
}
