package main

import (
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"time"
)

// balance spreads the requests to an address over the servers that are up, and returns its URL.
func (f *fleet) balance(flag, address string, admin bool) (string, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return "", fmt.Errorf("%w; choose another address with %s", err, flag)
	} else if admin && !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
		listener.Close()
		return "", fmt.Errorf("%s must be a loopback address, since it has no token", flag)
	}
	web := &http.Server{ReadHeaderTimeout: 10 * time.Second, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p := f.anyServer()
		if p == nil {
			http.Error(w, "no server is running", http.StatusServiceUnavailable)
			return
		}
		proxy := httputil.ReverseProxy{Rewrite: func(request *httputil.ProxyRequest) {
			if admin {
				request.SetURL(p.admin)
			} else {
				request.SetURL(&url.URL{Scheme: "http", Host: p.page.Host})
				request.SetXForwarded()
			}
			request.Out.Host = r.Host
		}}
		proxy.ServeHTTP(w, r)
	})}
	f.balancers = append(f.balancers, web)
	go func() { _ = web.Serve(listener) }() // until it is closed
	return "http://" + listener.Addr().String() + "/", nil
}

// anyServer prefers one that is not stopping.
func (f *fleet) anyServer() (chosen *process) {
	for _, n := range rand.Perm(len(f.servers)) {
		if p := f.servers[n].Load(); p.running() && (chosen == nil || chosen.stopping.Load()) {
			chosen = p
		}
	}
	return chosen
}
