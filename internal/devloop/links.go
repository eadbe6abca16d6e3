package devloop

import (
	"fmt"
	"io"
	"net/netip"
	"net/url"
	"strings"
	"sync"

	"rsc.io/qr"

	"github.com/tickwire/tickwire/internal/devlink"
)

// links passes on what servers print. Each announces its pages, and each is shown only once.
type links struct {
	out io.Writer
	lan bool

	mu                    sync.Mutex
	shown                 map[string]bool
	hasInspector, hasCode bool
}

func (l *links) print(line string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	verb, address, _ := strings.Cut(line, " ")
	link, err := url.Parse(address)
	if verb != "Open" && verb != "Serving" || err != nil || link.Host == "" {
		fmt.Fprintln(l.out, line)
		return
	}
	if l.shown[line] {
		return
	}
	l.shown[line] = true
	fmt.Fprintln(l.out, line)
	ip, _ := netip.ParseAddr(link.Hostname())
	switch local := ip.IsLoopback() || link.Hostname() == "localhost"; {
	case local && !l.hasInspector:
		l.hasInspector, link.Path = true, devlink.InspectorPath
		fmt.Fprintln(l.out, "The inspector is at", link)
	case !local && l.lan && !l.hasCode:
		l.hasCode = true
		fmt.Fprint(l.out, drawCode(address))
	}
}

// drawCode draws a QR code with two rows to a line, in black on white whatever the terminal's colours.
func drawCode(text string) string {
	code, err := qr.Encode(text, qr.L)
	if err != nil {
		return "" // too long, and the link is there
	}
	const margin = 4 // which scanners need
	var picture strings.Builder
	for y := -margin; y < code.Size+margin; y += 2 {
		picture.WriteString("\x1b[30;107m")
		for x := -margin; x < code.Size+margin; x++ {
			picture.WriteString(halfBlocks[[2]bool{code.Black(x, y), code.Black(x, y+1)}])
		}
		picture.WriteString("\x1b[0m\n")
	}
	return picture.String()
}

// halfBlocks are by whether their upper and lower halves are dark.
var halfBlocks = map[[2]bool]string{{false, false}: " ", {true, false}: "▀", {false, true}: "▄", {true, true}: "█"}
