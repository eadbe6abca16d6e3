package launch

import (
	"fmt"
	"io"
	"net"
	"net/url"
	"slices"
	"strconv"
)

// announce prints the URL of the front page, or of each game if there is no front page.
func announce(w io.Writer, address *net.TCPAddr, pages []string) {
	if slices.Contains(pages, "/") {
		pages = []string{"/"}
	}
	verb := "Open"
	if len(pages) == 0 {
		verb, pages = "Serving", []string{"/"}
	}
	for _, ip := range reachableAt(address.IP) {
		for _, page := range pages {
			link := url.URL{Scheme: "http", Host: net.JoinHostPort(ip.String(), strconv.Itoa(address.Port)), Path: page}
			fmt.Fprintln(w, verb, link.String())
		}
	}
}

// reachableAt lists the addresses at which a listener on ip answers, this machine's own first.
func reachableAt(ip net.IP) []net.IP {
	if !ip.IsUnspecified() {
		return []net.IP{ip}
	}
	ips := []net.IP{net.IPv4(127, 0, 0, 1)}
	addresses, _ := net.InterfaceAddrs() // without them, loopback is still right
	for _, address := range addresses {
		if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			ips = append(ips, network.IP)
		}
	}
	return ips
}
