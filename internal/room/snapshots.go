package room

import "github.com/tickwire/tickwire/internal/wire"

// A stage holds a step's snapshots until the flush. They are made in the step because sight is
// rules, and each client's straight after its sight, while its tracks are still in the cache.
type stage struct {
	data    []byte
	packets []staged
}

type staged struct {
	channel  wire.Channel
	from, to int
}

// Send implements snapshot.Link.
func (s *stage) Send(channel wire.Channel, packet []byte) {
	s.packets = append(s.packets, staged{channel, len(s.data), len(s.data) + len(packet)})
	s.data = append(s.data, packet...)
}

func (s *stage) clear() {
	if s.data, s.packets = s.data[:0], s.packets[:0]; cap(s.data) > 1<<20 {
		s.data = nil // first states need not pin their memory
	}
}

func (r *Room) makeSnapshots() {
	r.snapshotDue = false
	r.snapshots.Begin(r.world)
	for _, s := range r.sockets {
		if s.closed != nil || s.session == nil {
			continue
		}
		s.footprint.Read()
		s.firstPacket = len(r.stage.packets)
		for _, v := range &s.session.views {
			if v == nil || v.sender == nil {
				continue
			}
			if r.Game.Hides {
				v.sender.Look()
			}
			if !r.Game.Quiet || v.told || !v.sender.Idle() {
				v.told = !v.sender.Send(&r.stage, r.now, s.route, v.budget(r.Game), v.progress(r.world.Tick))
			}
		}
		s.packets = len(r.stage.packets) - s.firstPacket
	}
	r.snapshots.End()
}

func (r *Room) sendSnapshots(s *Socket) {
	for i := range s.packets {
		packet := r.stage.packets[s.firstPacket+i]
		s.link.Send(packet.channel, r.stage.data[packet.from:packet.to])
	}
	s.packets = 0
}
