package client

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/tickwire/tickwire/internal/wire"
)

// fetchTicket exchanges a bearer token for a ticket, at the server that a game's socket is on.
func fetchTicket(ctx context.Context, socket url.URL, token string) (string, error) {
	socket.Scheme, socket.Path = strings.Replace(socket.Scheme, "ws", "http", 1), path.Join(socket.Path, "../ticket")
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, socket.String(), nil)
	if err != nil {
		return "", err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", fmt.Errorf("%w: %w", wire.Fail(wire.Lost, "the server cannot be reached"), err)
	}
	defer response.Body.Close()
	var answer struct{ Ticket, Reason, Message string }
	err = json.NewDecoder(io.LimitReader(response.Body, 64<<10)).Decode(&answer)
	switch {
	case answer.Reason != "":
		return "", wire.Fail(wire.Reason(answer.Reason), answer.Message)
	case err != nil || response.StatusCode != http.StatusOK:
		return "", fmt.Errorf("client: the server gave no ticket, with status %d", response.StatusCode)
	}
	return answer.Ticket, nil
}
