package admin

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/tickwire/tickwire/internal/operator"
)

func metrics(o operator.Operator) http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		prometheus.CollectorFunc(func(out chan<- prometheus.Metric) { collect(out, o.Counts()) }),
	)
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
}

// A scrape sends metrics that have the same labels.
type scrape struct {
	out    chan<- prometheus.Metric
	labels prometheus.Labels
}

func (s scrape) describe(name, help string) *prometheus.Desc {
	return prometheus.NewDesc("tickwire_"+name, help, nil, s.labels)
}

func (s scrape) gauge(name, help string, value int) {
	s.out <- prometheus.MustNewConstMetric(s.describe(name, help), prometheus.GaugeValue, float64(value))
}

func (s scrape) flag(name, help string, set bool) {
	s.gauge(name, help, map[bool]int{true: 1}[set])
}

func (s scrape) counter(name, help string, value int64) {
	s.out <- prometheus.MustNewConstMetric(s.describe(name+"_total", help), prometheus.CounterValue, float64(value))
}

func collect(out chan<- prometheus.Metric, counts operator.Counts) {
	s := scrape{out: out}
	s.gauge("connections", "Clients that are in a room.", counts.Connections)
	s.flag("draining", "Whether the server is giving up its rooms.", counts.Draining)
	s.flag("full", "Whether the server is at a limit, or its ticks run late.", counts.Full)
	s.gauge("results_waiting", "Results that the database has yet to take.", counts.ResultsWaiting)
	s.gauge("progress_waiting", "Progress documents that the database has yet to take.", counts.ProgressWaiting)
	if counts.URL != "" {
		s.flag("cluster_reachable", "Whether the server has renewed its lease of late.", counts.InTouch)
		s.gauge("cluster_servers", "Servers that this one takes to be alive, with itself.", counts.Servers)
	}
	for name, game := range counts.Games {
		s.labels = prometheus.Labels{"game": name}
		s.gauge("rooms", "Open rooms.", game.Rooms)
		s.gauge("players", "Taken seats, without the bots that would give way.", game.Players)
		s.gauge("spectators", "Clients that watch.", game.Spectators)
		s.counter("rooms_opened", "New rooms.", game.Opened)
		s.counter("rooms_moved_in", "Rooms that came from another server or an earlier run.", game.MovedIn)
		s.counter("rooms_moved_out", "Rooms that were handed to another server.", game.MovedOut)
		s.counter("rooms_lost", "Rooms that another server took while this one was out of reach.", game.Lost)
		s.counter("late_ticks", "Ticks that began more than a tick late.", game.LateTicks)
		s.counter("received_bytes", "Payload from clients.", game.BytesIn)
		s.counter("sent_bytes", "Payload to clients.", game.BytesOut)
		out <- prometheus.MustNewConstHistogram(s.describe("tick_seconds", "The time to poll, step and flush one room."),
			uint64(game.Ticks), game.TickTime.Seconds(), game.TicksWithin)
	}
}
