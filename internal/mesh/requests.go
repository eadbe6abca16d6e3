package mesh

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/tickwire/tickwire/internal/wire"
)

// An Op names a request that servers make of each other.
type Op[Request, Reply any] string

type envelope struct {
	Op      string          `json:"op,omitempty"`
	Body    json.RawMessage `json:"body,omitempty"`
	Refusal *wire.Error     `json:"refusal,omitempty"`
}

// Handle has this server answer an op. An error reaches the asker as a *wire.Error.
func (op Op[Request, Reply]) Handle(m *Mesh, handle func(Request) (Reply, error)) {
	m.handlers.Store(string(op), func(body []byte) (any, error) {
		var request Request
		if err := json.Unmarshal(body, &request); err != nil {
			return nil, err
		}
		return handle(request)
	})
}

// Ask makes a request of a server, which may be this one. An error that is not a *wire.Error
// leaves open whether the request was carried out.
func (op Op[Request, Reply]) Ask(ctx context.Context, m *Mesh, server string, request Request) (reply Reply, err error) {
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	body, err := json.Marshal(request)
	if err != nil {
		return reply, err
	}
	data, _ := json.Marshal(envelope{Op: string(op), Body: body}) // it holds valid JSON
	if server == m.ID {
		data = m.answer(data)
	} else if data, err = m.config.Bus.Ask(ctx, server, data); err != nil {
		return reply, err
	}
	var answer envelope
	if err := json.Unmarshal(data, &answer); err != nil {
		return reply, err
	} else if answer.Refusal != nil {
		return reply, answer.Refusal
	}
	err = json.Unmarshal(answer.Body, &reply)
	return reply, err
}

func (m *Mesh) answer(data []byte) []byte {
	var request, answer envelope
	err := json.Unmarshal(data, &request)
	if handle, ok := m.handlers.Load(request.Op); ok {
		var reply any
		if reply, err = handle.(func([]byte) (any, error))(request.Body); err == nil {
			answer.Body, err = json.Marshal(reply)
		}
	} else if err == nil {
		err = errors.New("this server does not know the request " + request.Op)
	}
	if err != nil && !errors.As(err, &answer.Refusal) {
		answer.Refusal = wire.Fail(wire.Malformed, err.Error())
	}
	data, _ = json.Marshal(answer) // it holds valid JSON
	return data
}
