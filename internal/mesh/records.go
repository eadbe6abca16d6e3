package mesh

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/tickwire/tickwire/store"
)

const recordVersion = 1

// ErrLost is returned once another server owns the room.
var ErrLost = errors.New("another server has taken the room")

// A Record says who owns a room, and holds all that another server needs to go on with it. It is
// stored as one line of JSON, and then the handover.
type Record struct {
	Version int    `json:"version"`
	Owner   string `json:"owner"`         // empty once it has been left for anyone to take
	URL     string `json:"url,omitempty"` // the owner's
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
// It ends the record's results with the last owner's fence. They must be stored in that order.
func (m *Mesh) Take(ctx context.Context, code string, record *Record) (*Claim, error) {
	if record.Owner != "" {
		record.Results = append(record.Results, store.Result{ID: fence(code, record.Epoch, record.Owner)})
	}
	c := &Claim{m, code, record.Epoch + 1, record.Revision}
	record.Owner = m.ID
	return c, c.swap(ctx, *record)
}

// Fence is the id of the empty result that the room's next owner stores. It lets the database
// refuse what this server sends later, even if this one never hears that it has lost the room.
func (c *Claim) Fence() string { return fence(c.code, c.Epoch, c.mesh.ID) }

func fence(code string, epoch int, owner string) string {
	return fmt.Sprintf("taken/%s/%d/%s", code, epoch, owner)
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
		case c.Revision == 0 && stored.Ended && stored.Epoch == 0: // an earlier room had this code
		case stored.Revision != 0 && (stored.Epoch > c.Epoch || stored.Owner != c.mesh.ID && stored.Owner != ""):
			return ErrLost
		}
		c.Revision = stored.Revision
	}
}

func (c *Claim) swap(ctx context.Context, record Record) error {
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	record.Version, record.URL, record.Epoch = recordVersion, c.mesh.config.URL, c.Epoch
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
