package world

import (
	"errors"
	"reflect"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// The names of the call that says something and the event that everyone then hears.
const (
	SayCall   = "$say"
	ChatEvent = "$chat"
)

const (
	maxChatLength = 280
	chatInterval  = time.Second
	chatBurst     = 5
)

// A ChatLine is one thing that a player said.
type ChatLine struct {
	Seat       int
	Name, Text string
}

// AddChat lets the game's players talk.
func (g *Game) AddChat() error {
	heard := &Message{Class: Event, Builtin: true}
	return errors.Join(
		g.AddMessage(&Decl{Name: ChatEvent}, reflect.TypeFor[ChatLine](), reflect.TypeFor[struct{}](), heard),
		addBuiltinCall(g, SayCall, func(w *World, player *Entity, text string) error {
			p, interval := (*Player)(w.Edit(player)), w.Game.WholeTicks(chatInterval)
			switch text = CleanText(text); {
			case text == "":
				return errors.New("there is nothing to say")
			case utf8.RuneCountInString(text) > maxChatLength:
				return errors.New("a message can have at most " + strconv.Itoa(maxChatLength) + " characters")
			case p.ChatAt-w.Tick > (chatBurst-1)*interval:
				return errors.New("you are sending messages too fast; wait a second")
			}
			p.ChatAt = max(p.ChatAt, w.Tick) + interval
			*(*ChatLine)(w.Draft(heard)) = ChatLine{p.Seat, p.Name, text}
			w.Send(heard, nil)
			return nil
		}),
	)
}

// CleanText makes what a player typed one tidy line. It keeps every script and emoji, and drops
// control characters and the overrides that would reverse the text that follows.
func CleanText(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		control := r < ' ' || r >= 0x7f && r < 0xa0
		override := r >= 0x202a && r <= 0x202e || r >= 0x2066 && r <= 0x2069
		if (control || override || r == 0x200b || r == 0xfeff) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, text)), " ")
}
