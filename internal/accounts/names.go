package accounts

import (
	"math/rand/v2"
	"regexp"
	"strconv"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/secure/precis"
	"golang.org/x/text/unicode/norm"
)

const (
	shortestName, longestName = 2, 24
	// externalPrefix starts the logins of an author's own users. No name has a colon.
	externalPrefix = "user:"
)

var (
	nameForm     = regexp.MustCompile(`^[_.'-]*[\pL\pN]\pM{0,4}([\pL\pN]\pM{0,4}|[ _.'-])*$`)
	reservedForm = regexp.MustCompile(`^(guest|player) ?\d*$`)
)

// parseName returns a name as it is shown, and its login, which is the same in every letter case and
// Unicode form. RFC 8266 tidies spaces and widths, and refuses what is invisible.
func parseName(typed string) (name, login string, err error) {
	name, err = precis.Nickname.String(typed)
	if length := utf8.RuneCountInString(name); err != nil || length < shortestName || length > longestName || !nameForm.MatchString(name) {
		return "", "", errBadName
	}
	return name, norm.NFKC.String(cases.Fold().String(norm.NFD.String(name))), nil
}

// guestName is what boards call a guest. One that guests chose could pass for a registered player's.
func guestName() string { return "Guest " + strconv.Itoa(10_000+rand.IntN(90_000)) }
