package server_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/tickwire/tickwire/client"
	"github.com/tickwire/tickwire/internal/operator"
	"github.com/tickwire/tickwire/server"
)

func TestAnOperatorSeesAndActsOnEveryServerThroughAny(t *testing.T) {
	f := newFleet(t)
	near, far := f.add(walk(), server.Config{}), f.add(walk(), server.Config{})
	o, ctx := near.Operator(), t.Context()
	stays, _ := far.open()
	kicked := far.join(client.Options{Room: stays.Code(), Name: "Mallory"})
	closed, _ := far.open()
	describe := func(m *member) operator.Server {
		servers := o.Servers(ctx, time.Minute)
		return servers[slices.IndexFunc(servers, func(s operator.Server) bool { return s.URL == m.url })]
	}
	near.until("a sample with traffic", func() bool {
		return slices.ContainsFunc(describe(far).History, func(s operator.Sample) bool {
			return s.Rooms == 2 && s.Players == 3 && s.Ticks > 0 && s.Busy > 0 && s.BytesIn > 0 && s.BytesOut > 0
		})
	}, stays, kicked, closed)
	rooms := o.Rooms(ctx, operator.RoomQuery{Limit: 1})
	equal(t, "the fullest room", fmt.Sprint(rooms.Total, len(rooms.Rooms), rooms.Rooms[0].Code), fmt.Sprint(2, 1, stays.Code()))
	equal(t, "the rooms of the other server", o.Rooms(ctx, operator.RoomQuery{Server: describe(near).ID, Limit: 9}).Total, 0)

	found, err := o.Players(ctx, stays.Code(), " mall")
	if err != nil || found.Total != 1 {
		t.Fatal(found, err)
	}
	equal(t, "the error of kicking", o.Kick(ctx, stays.Code(), found.Players[0].ID), nil)
	equal(t, "the error of closing", o.Close(ctx, closed.Code()), nil)
	near.until("both to hear", func() bool { return kicked.Err() != nil && closed.Err() != nil }, stays, kicked, closed)
	equal(t, "the reasons", reasonOf(kicked.Err())+" "+reasonOf(closed.Err()), "kicked room-closed")
	equal(t, "whether a second kick fails", o.Kick(ctx, stays.Code(), found.Players[0].ID) != nil, true)

	equal(t, "the error of draining", o.Drain(ctx, describe(far).ID), nil)
	f.follows(stays, near)
	near.walks(stays, stays)
	equal(t, "readiness", fmt.Sprint(o.Ready(), far.Operator().Ready()), "<nil> draining")
	equal(t, "the rooms that moved in", o.Counts().Games["walk"].MovedIn, 1)
}
