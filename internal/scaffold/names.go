package scaffold

import (
	"cmp"
	"fmt"
	"go/token"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// longestName keeps the files that are named after a game within what file systems allow.
const longestName = 64

// names are the forms that a project's name takes.
type names struct {
	title     string // as it was typed
	game      string // Game.Name
	goPackage string
	module    string
}

var (
	notInGameName = regexp.MustCompile(`[^a-z0-9]+`)
	// Go gives these a meaning at the end of a module's path, or refuses them for Windows' sake.
	notInModulePath = regexp.MustCompile(`^(v\d+|vendor|internal|testdata|con|prn|aux|nul|com\d|lpt\d)$`)
	modulePath      = regexp.MustCompile(`^\w[\w.~-]*(/[\w~-][\w.~-]*)*$`)
	// These letters have no decomposed form.
	plainLetters = strings.NewReplacer("ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "đ", "d", "ı", "i", "'", "", "’", "")
)

func namesFor(title string) (names, error) {
	title = strings.TrimSpace(title)
	switch {
	case title == "" || !utf8.ValidString(title) || strings.ContainsFunc(title, unicode.IsControl):
		return names{}, fmt.Errorf("%q cannot name a project: choose a name such as my-game", title)
	case utf8.RuneCountInString(title) > longestName:
		return names{}, fmt.Errorf("a project's name has at most %d characters: choose a shorter one", longestName)
	}
	unaccented := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, plainLetters.Replace(strings.ToLower(norm.NFKD.String(title))))

	game := notInGameName.ReplaceAllString(unaccented, "-")
	game = cmp.Or(strings.Trim(game[:min(len(game), longestName)], "-"), "game")
	if notInModulePath.MatchString(game) {
		game += "-game"
	}
	goPackage := strings.ReplaceAll(game, "-", "")
	// Go ignores the files of a package named documentation.
	if !token.IsIdentifier(goPackage) || goPackage == "main" || goPackage == "documentation" {
		goPackage = "game" + goPackage
	}
	return names{title, game, goPackage, "example.com/" + game}, nil
}
