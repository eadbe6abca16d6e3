package mesh

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"

	"github.com/tickwire/tickwire/store"
)

const recordVersion = 1

// ErrLost is returned once another server owns the room.
var ErrLost = errors.New("another server has taken the room")

// A Record says who owns a room, and holds all that another server needs to go on with it. It is
// stored as one line of JSON, and then the handover.
type Record struct {
	Version int    `json:"version"`
	Owner   string `json:"owner"` // empty once it has been left for anyone to take
	Epoch   int    `json:"epoch"`
	Ended   bool   `json:"ended,omitempty"`
	// Results are those that the database may not have yet. A result counts from the moment that it
	// is in a record, and not before.
	Results  []store.Result `json:"results,omitempty"`
	Handover []byte         `json:"-"`
	// Revision is zero if there is no such room.
	Revision uint64 `json:"-"`
}

func decodeRecord(value []byte) (record Record, err error) {
	header, handover, _ := bytes.Cut(value, []byte("\n"))
	if err = json.Unmarshal(header, &record); err == nil && record.Version != recordVersion {
		err = errors.New("the room's record is from a newer Tickwire")
	}
	record.Handover = handover
	return record, err
}

// Load reads a room's record.
func (m *Mesh) Load(ctx context.Context, code string) (record Record, err error) {
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	value, revision, err := m.config.Bus.Load(ctx, code)
	if err == nil && revision != 0 {
		record, err = decodeRecord(value)
	}
	record.Revision = revision
	return record, err
}

// A Claim is this server's hold on a room. One goroutine at a time may use it.
type Claim struct {
	mesh     *Mesh
	code     string
	Epoch    int
	Revision uint64
}

// Claim returns the hold on a new room, which its first Write makes good.
func (m *Mesh) Claim(code string) *Claim { return &Claim{mesh: m, code: code} }

// Take makes this server the owner of a room, unless its record has changed since it was loaded.
func (m *Mesh) Take(ctx context.Context, code string, record Record) (*Claim, error) {
	c := &Claim{m, code, record.Epoch + 1, record.Revision}
	record.Owner = m.ID
	return c, c.swap(ctx, record)
}

// Write replaces the room's record, or returns ErrLost.
func (c *Claim) Write(ctx context.Context, record Record) error {
	for {
		err := c.swap(ctx, record)
		if !errors.Is(err, ErrConflict) {
			return err
		}
		// An earlier write may have landed although it timed out, or the bus may have lost its data.
		stored, err := c.mesh.Load(ctx, c.code)
		switch {
		case err != nil:
			return err
		case stored.Revision == c.Revision || stored.Revision != 0 && stored.Epoch < c.Epoch:
			return ErrConflict // a replica that is behind has answered
		case stored.Revision != 0 && (stored.Epoch > c.Epoch || stored.Owner != c.mesh.ID && stored.Owner != ""):
			return ErrLost
		}
		c.Revision = stored.Revision
	}
}

func (c *Claim) swap(ctx context.Context, record Record) error {
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	record.Version, record.Epoch = recordVersion, c.Epoch
	header, err := json.Marshal(record)
	if err != nil {
		return err
	}
	revision, err := c.mesh.config.Bus.Swap(ctx, c.code, append(append(header, '\n'), record.Handover...), c.Revision)
	if err == nil {
		c.Revision = revision
	}
	return err
}
