package accounts

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/tickwire/tickwire/store"
)

const ticketLife = 2 * time.Minute

// A Ticket tells a room's server who a player is. It is signed, so that any server with the same
// database can check it without asking anyone.
type Ticket struct {
	Account string `json:"account"`
	Name    string `json:"name,omitempty"` // empty for a guest, who plays under any name
	Game    string `json:"game"`
	Expires int64  `json:"expires"`
}

func (s *Service) sign(text string) string {
	mac := hmac.New(sha256.New, []byte(s.secret))
	mac.Write([]byte(text))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

// IssueTicket returns a ticket to one game.
func (s *Service) IssueTicket(account store.Account, game string) string {
	ticket := Ticket{Account: account.ID, Game: game, Expires: s.now().Add(ticketLife).Unix()}
	if account.Login != "" {
		ticket.Name = account.Name
	}
	encoded, _ := json.Marshal(ticket) // strings and a number
	body := base64.RawURLEncoding.EncodeToString(encoded)
	return body + "." + s.sign("ticket "+body)
}

// CheckTicket reads a ticket, or says what is wrong with it.
func (s *Service) CheckTicket(text, game string) (ticket Ticket, err error) {
	body, signature, _ := strings.Cut(text, ".")
	if !hmac.Equal([]byte(signature), []byte(s.sign("ticket "+body))) {
		return Ticket{}, errors.New("the ticket is not from this server's database")
	}
	encoded, err := base64.RawURLEncoding.DecodeString(body)
	switch {
	case err != nil || json.Unmarshal(encoded, &ticket) != nil:
		return Ticket{}, errors.New("the ticket cannot be read")
	case ticket.Game != game:
		return Ticket{}, errors.New("the ticket is for another game")
	case s.now().Unix() > ticket.Expires:
		return Ticket{}, errors.New("the ticket has expired")
	}
	return ticket, nil
}

// CookieName differs between databases. Cookies ignore ports, so two projects on one host would
// otherwise replace each other's guests.
func (s *Service) CookieName() string { return "tickwire_" + s.sign("cookie")[:8] }
