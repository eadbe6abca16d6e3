package scaffold

import (
	"go/token"
	"regexp"
	"testing"
)

func TestNames(t *testing.T) {
	for typed, want := range map[string][2]string{
		"My Game": {"my-game", "mygame"}, "snake_test": {"snake-test", "snaketest"}, " Café--Straße! ": {"cafe-strasse", "cafestrasse"},
		"2048": {"2048", "game2048"}, "Go": {"go", "gamego"}, "main": {"main", "gamemain"}, "ゲーム": {"game", "game"}, "CON": {"con-game", "congame"},
	} {
		if got, err := namesFor(typed); err != nil || [2]string{got.game, got.goPackage} != want {
			t.Errorf("%q gave %+v, %v; want %q", typed, got, err, want)
		}
	}
}

func FuzzNames(f *testing.F) {
	f.Add("My Game-2")
	gameName := regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)
	f.Fuzz(func(t *testing.T, typed string) {
		n, err := namesFor(typed)
		if err == nil && (!gameName.MatchString(n.game) || !token.IsIdentifier(n.goPackage) || !modulePath.MatchString(n.module)) {
			t.Errorf("%q gave %+v", typed, n)
		}
	})
}
