package wire

import "time"

// A Bucket counts what has been used of a rate limit. The zero value is unused.
type Bucket struct {
	used float64
	at   time.Duration
}

// Take uses one more, if the limit allows it.
func (b *Bucket) Take(now time.Duration, perSecond, burst int) bool {
	if now > b.at {
		b.used, b.at = max(0, b.used-(now-b.at).Seconds()*float64(perSecond)), now
	}
	if b.used+1 > float64(burst) {
		return false
	}
	b.used++
	return true
}
