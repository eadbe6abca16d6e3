package datagram

import (
	"bytes"
	"crypto/sha256"
	"crypto/tls"
	"errors"
	"net"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"

	"github.com/tickwire/tickwire/internal/wire"
)

// Dial starts to take up an offer from a host, and returns at once. The work is added to running.
func Dial(host string, offer *wire.Message, running *sync.WaitGroup) *Peer {
	if host == "localhost" {
		host = strings.Trim(offer.Name, "[]")
	}
	url := "https://" + net.JoinHostPort(host, strconv.Itoa(offer.Port)) + path + "?token=" + offer.Token
	hashes := slices.Collect(slices.Chunk(bytes.Clone(offer.Payload), sha256.Size))
	config := quicConfig()
	config.RequireStreamCreditRelease = true
	transport := &webtransport.Transport{QUICConfig: config, TLSClientConfig: &tls.Config{
		NextProtos:         []string{http3.NextProtoH3},
		InsecureSkipVerify: true, //nolint:gosec // it is verified by its hash, as browsers do
		VerifyConnection: func(state tls.ConnectionState) error {
			hash := sha256.Sum256(state.PeerCertificates[0].Raw)
			if !slices.ContainsFunc(hashes, func(offered []byte) bool { return bytes.Equal(offered, hash[:]) }) {
				return errors.New("the certificate is not the one that the server offered")
			}
			return nil
		},
	}}
	peer := newPeer()
	running.Go(func() {
		defer transport.Close()
		_, session, err := transport.Dial(peer.ctx, url, nil) //nolint:bodyclose // the body is the session
		if err != nil {
			peer.cancel(err)
			return
		}
		peer.run(session)
	})
	return peer
}
