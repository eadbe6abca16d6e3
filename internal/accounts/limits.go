package accounts

import (
	"maps"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// A limit allows each key a burst, and then one more in each interval. A nil limit allows everything.
type limit struct {
	burst    int
	interval time.Duration

	mu      sync.Mutex
	keys    map[string]*rate.Limiter
	sweepAt int
}

func newLimit(burst int, interval time.Duration) *limit {
	return &limit{burst: burst, interval: interval, keys: map[string]*rate.Limiter{}}
}

func (l *limit) take(key string, now time.Time) error {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.keys) >= l.sweepAt {
		maps.DeleteFunc(l.keys, func(_ string, pace *rate.Limiter) bool { return pace.TokensAt(now) >= float64(l.burst) })
		l.sweepAt = 2*len(l.keys) + 64
	}
	if l.keys[key] == nil {
		l.keys[key] = rate.NewLimiter(rate.Every(l.interval), l.burst)
	}
	if l.keys[key].AllowN(now, 1) {
		return nil
	}
	refusal := Refuse(http.StatusTooManyRequests, "too-many-attempts", "too many attempts; wait a minute and try again")
	refusal.RetryAfter = l.interval
	return refusal
}

func (l *limit) forget(key string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.keys, key)
}

// limits are tight on one name from one address, and loose on either alone. So a pupil who guesses
// does not lock out the classroom, and a stranger does not lock out the name's owner.
type limits struct {
	guesses   *limit // by address and login, until one is right
	logins    *limit // by login, against guessing from many addresses
	passwords *limit // by address
	guests    *limit // by address
}

func newLimits(perAddress int) limits {
	l := limits{guesses: newLimit(8, time.Minute), logins: newLimit(100, 10*time.Second)}
	if perAddress > 0 {
		interval := 128 * time.Second / time.Duration(perAddress)
		l.passwords, l.guests = newLimit(2*perAddress, interval), newLimit(2*perAddress, interval)
	}
	return l
}

// guess counts an attempt before its password is checked, so that many at once gain nothing.
func (l limits) guess(address, login string, now time.Time) error {
	if err := l.guesses.take(address+" "+login, now); err != nil {
		return err
	}
	if err := l.passwords.take(address, now); err != nil {
		return err
	}
	return l.logins.take(login, now)
}

func (l limits) guessedRight(address, login string) { l.guesses.forget(address + " " + login) }
