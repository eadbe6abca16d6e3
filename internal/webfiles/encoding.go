package webfiles

import (
	"strconv"
	"strings"
)

// chooseEncoding returns the offered encoding that an Accept-Encoding header weighs highest, the
// earlier one on a tie, or "" for none.
func chooseEncoding(accept string, offered []string) string {
	best, bestWeight := "", 0.0
	for _, encoding := range offered {
		if w := weight(accept, encoding); w > bestWeight {
			best, bestWeight = encoding, w
		}
	}
	return best
}

func weight(accept, encoding string) float64 {
	wildcard := 0.0
	for item := range strings.SplitSeq(strings.ToLower(accept), ",") {
		name, parameter, _ := strings.Cut(item, ";")
		q := 1.0
		if text, ok := strings.CutPrefix(strings.TrimSpace(parameter), "q="); ok {
			q, _ = strconv.ParseFloat(text, 64) // an unreadable weight counts as 0
		}
		switch strings.TrimSpace(name) {
		case encoding:
			return q
		case "*":
			wildcard = q
		}
	}
	return wildcard
}
