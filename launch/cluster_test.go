package launch

import (
	"crypto/tls"
	"encoding/json"
	"net"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nats-io/jwt/v2"
	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"

	"github.com/tickwire/tickwire/internal/natstest"
)

func startNATS(t *testing.T, options natsserver.Options) *natstest.Server {
	t.Parallel()
	nats := must(natstest.Start(t.TempDir(), options))
	t.Cleanup(nats.Stop)
	return nats
}

// formCluster starts two servers, and plays in one's room by way of the other.
func formCluster(t *testing.T, args ...string) (first *launched) {
	admin := freeAddress()
	args = append(args, "--data", t.TempDir(), "--drain-timeout", "10ms")
	first, second := start(t, args...), start(t, append(args, "--admin", admin)...)
	second.until("the servers to meet", func() bool { return strings.Contains(get("http://"+admin+"/metrics"), "tickwire_cluster_servers 2") })
	first.play("http://" + first.address)
	second.play("http://" + second.address)
	return first
}

func TestNATSWithAPasswordThatNoLogOrErrorShows(t *testing.T) {
	nats := startNATS(t, natsserver.Options{Username: "ada", Password: "hunter2"})
	at := "@" + nats.Addr().String()
	for url, want := range map[string]string{
		"nats://ada:hunter3" + at:   "Authorization Violation",
		"nats://hunter2" + at:       "Authorization Violation",
		"nats://ada:hunter2%" + at:  "write its URL like",
		"nats://ada:hunter2/x" + at: "write its URL like",
		"tls://ada:hunter2" + at:    "secure connection not available",
	} {
		lacks(t, refuses(t, want, "--nats", url, "--log-level", "debug"), "hunter")
	}
	l := formCluster(t, "--nats", "nats://ada:hunter2"+at, "--log-level", "debug", "--log-format", "json")
	nats.Stop()
	l.waitForLog(`"level":"WARN"`)
	if err := nats.Restart(); err != nil {
		t.Fatal(err)
	}
	l.stop()
	lacks(t, l.log(), "hunter")
	for line := range strings.Lines(l.log()) {
		if !json.Valid([]byte(line)) {
			t.Errorf("this line is not JSON: %s", line)
		}
	}
}

func TestNATSWithACredentialsFile(t *testing.T) {
	operator, system, account := must(nkeys.CreateOperator()), must(nkeys.CreateAccount()), must(nkeys.CreateAccount())
	accounts := &natsserver.MemAccResolver{}
	for _, key := range []nkeys.KeyPair{system, account} {
		claims := jwt.NewAccountClaims(must(key.PublicKey()))
		if key == account {
			claims.Limits.MemoryStorage, claims.Limits.DiskStorage = jwt.NoLimit, jwt.NoLimit
		}
		_ = accounts.Store(claims.Subject, must(claims.Encode(operator))) // it is a map
	}
	trusted := must(jwt.DecodeOperatorClaims(must(jwt.NewOperatorClaims(must(operator.PublicKey())).Encode(operator))))
	nats := startNATS(t, natsserver.Options{TrustedOperators: []*jwt.OperatorClaims{trusted}, AccountResolver: accounts, SystemAccount: must(system.PublicKey())})
	userOf := func(account nkeys.KeyPair) string {
		user := must(nkeys.CreateUser())
		token := must(jwt.NewUserClaims(must(user.PublicKey())).Encode(account))
		return writeFile(t, filepath.Join(t.TempDir(), "user.creds"), must(jwt.FormatUserConfig(token, must(user.Seed()))))
	}
	refuses(t, "Authorization Violation", "--nats", nats.ClientURL())
	refuses(t, "Authorization Violation", "--nats", nats.ClientURL(), "--nats-creds", userOf(must(nkeys.CreateAccount())))
	refuses(t, "missing.creds", "--nats", nats.ClientURL(), "--nats-creds", "missing.creds")
	formCluster(t, "--nats", nats.ClientURL(), "--nats-creds", userOf(account))
}

func TestNATSWithTLSAndAClientCertificate(t *testing.T) {
	nats := startNATS(t, natsserver.Options{TLS: true, TLSVerify: true, TLSTimeout: patience.Seconds(), TLSConfig: &tls.Config{
		Certificates: []tls.Certificate{*loopbackCertificate("nats")}, ClientCAs: trusting.RootCAs, ClientAuth: tls.RequireAndVerifyClientCert,
	}})
	root, _ := writeCertificate(t, t.TempDir(), authority)
	chain, key := writeCertificate(t, t.TempDir(), loopbackCertificate("tickwire"))
	url, trust, identity := []string{"--nats", nats.ClientURL()}, []string{"--nats-ca", root}, []string{"--nats-cert", chain, "--nats-key", key}
	refuses(t, "failed to verify certificate", slices.Concat(url, identity)...)
	refuses(t, "connecting to NATS", slices.Concat(url, trust)...)
	refuses(t, "go together", slices.Concat(url, trust, identity[:2])...)
	formCluster(t, slices.Concat(url, trust, identity)...)
}

func TestAClustersHostsMayUseEachOtherAndNoOtherHostMay(t *testing.T) {
	args := []string{"--nats", startNATS(t, natsserver.Options{}).ClientURL(), "--data", t.TempDir(), "--cluster-host", "127.0.0.2,127.0.0.3"}
	at := func(host string) *launched {
		free, err := net.Listen("tcp", host+":0")
		if err != nil {
			t.Skip("this system has one loopback address:", err)
		}
		free.Close()
		return start(t, append(args, "--addr", free.Addr().String())...)
	}
	a, b := at("127.0.0.2"), at("127.0.0.3")
	page := get("http://" + a.address)
	contains(t, page, " ws://127.0.0.3:* ", " http://127.0.0.3:* ")
	lacks(t, page, " ws: ", " wss: ")
	rooms := "http://" + b.address + "/tickwire/games/count/rooms"
	contains(t, get(rooms, "Origin", "http://"+a.address), " 200 ", "Access-Control-Allow-Origin: http://"+a.address)
	contains(t, get(rooms, "Origin", "http://"+strings.Replace(a.address, ".2:", ".4:", 1)), " 403 ")
	contains(t, get(rooms, "Origin", "http://127.0.0.2:1"), " 403 ")
}

func TestWithNoClusterHostPagesMayReachTheServersThatAreKnown(t *testing.T) {
	args := []string{"--nats", startNATS(t, natsserver.Options{}).ClientURL(), "--data", t.TempDir()}
	first := start(t, args...)
	page := get("http://" + first.address)
	contains(t, page, " ws://127.0.0.3:* ")
	lacks(t, page, " ws: ", " wss: ", "//*", "play.invalid")
	start(t, append(args, "--public-url", "http://b.play.invalid")...).waitForLog("--cluster-host")
	first.until("the policy to cover it", func() bool { return strings.Contains(get("http://"+first.address), " ws://*.play.invalid:* ") })
}
