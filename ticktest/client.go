package ticktest

import (
	"time"

	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/internal/driver"
	"github.com/tickwire/tickwire/internal/replica"
	"github.com/tickwire/tickwire/internal/world"
)

// A Client is one screen. The room's clock updates it, so a test never calls Update.
type Client[I any] struct {
	*client.Room[I]
	// OnFrame, if set, runs after each update: the place to give input and to look at what is drawn.
	OnFrame func()
	// FrameRate is how many frames a second it draws, 60 at first. At zero the program is frozen.
	FrameRate int

	room      *Room[I]
	options   client.Options
	player    *driver.Player
	network   *network
	nextFrame time.Duration
}

// Join connects a client, over options.Network, and returns once it has a world to draw and before
// its first frame. It fails the test if the client is refused.
func (r *Room[I]) Join(options client.Options) *Client[I] {
	r.t.Helper()
	c := r.Dial(options)
	r.RunUntil("the client joining", func() bool { return c.Ready() || c.Err() != nil })
	r.must(c.Err())
	return c
}

// Dial starts to connect a client and returns at once. Of the options that choose a room, none counts,
// and any Token names an account of its own.
func (r *Room[I]) Dial(options client.Options) *Client[I] {
	r.t.Helper()
	c := &Client[I]{FrameRate: 60, room: r, options: options}
	c.nextFrame = r.now + time.Duration(r.random.Int64N(int64(time.Second/60)))
	c.open("")
	r.clients = append(r.clients, c)
	return c
}

func (c *Client[I]) open(token string) {
	r := c.room
	config, err := c.options.Config(r.core.Game, r.random.Uint64())
	r.must(err)
	config.Hello.Token = token
	c.network = &network{
		now: &r.now, skew: time.Duration(r.random.Int64N(int64(time.Hour))) - 30*time.Minute, random: r.random,
		conditions: c.options.Network, interval: r.core.Game.Duration(1),
		dial:   func(l *link) { r.links = append(r.links, l) },
		refuse: func() bool { return r.core.Ended() != nil },
		identify: func() world.Identity {
			return world.Identity{Account: c.options.Token, Progress: r.progress[c.options.Token]}
		},
	}
	c.player = driver.Connect(config, c.network)
	c.Room = (*client.Room[I])(c.player.Handle())
}

func (c *Client[I]) frame() {
	if c.FrameRate <= 0 {
		c.nextFrame += time.Second / 60
		c.network.frozenUntil = c.nextFrame
		return
	}
	c.nextFrame += time.Second / time.Duration(c.FrameRate)
	if !c.Ready() && c.Err() == nil {
		c.player.Pump()
		return
	}
	if c.player.Update(); c.OnFrame != nil && c.player.Session.State != replica.Closed {
		c.OnFrame()
	}
}

// SetNetwork changes the client's network from now on.
func (c *Client[I]) SetNetwork(conditions client.Conditions) {
	c.options.Network, c.network.conditions = conditions, conditions
	if l := c.network.link; l != nil {
		l.up.Conditions, l.down.Conditions = conditions, conditions
	}
}

// Cut closes the socket, as both sides can see unless it is offline. The client comes back by itself.
func (c *Client[I]) Cut() {
	if l := c.network.link; l != nil {
		l.cut()
	}
}

// SetOffline makes the network vanish, or return. Neither side is told: what is sent on the
// ordered channel waits, as in TCP, datagrams are lost, and new sockets fail.
func (c *Client[I]) SetOffline(offline bool) { c.network.setOffline(offline) }

// SetUDPBlocked makes the network lose every datagram, or stop doing so.
func (c *Client[I]) SetUDPBlocked(blocked bool) { c.network.udpBlocked = blocked }

// Reload is a page that is loaded again: the client forgets all but its seat's token, and loses
// its handlers and other players. It returns once the client is back, or has been refused.
func (c *Client[I]) Reload() {
	c.room.t.Helper()
	c.Cut()
	c.open(c.player.Session.Token)
	c.room.RunUntil("the client returning", func() bool { return c.Ready() || c.Err() != nil })
}

// Watch calls back with every message that reaches the client, as raw bytes.
func (c *Client[I]) Watch(received func(message []byte)) { c.network.watch = received }

// ClockSkew returns how far the client's clock is ahead of the server's.
func (c *Client[I]) ClockSkew() time.Duration { return c.network.skew }
