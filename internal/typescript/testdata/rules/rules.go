package rules

import (
	"math"
	"strings"
	clock "time"

	"github.com/tickwire/tickwire"
	"github.com/tickwire/tickwire/geom"
)

// Title is what */ the page shows.
const Title = "Ada's \"game\"\n" + suffix

const suffix = "</script>é"

type Mood uint8

const (
	Calm Mood = iota + 1
	_
	Angry // and armed
)

type Heading geom.Angle

const (
	Width, Height         = 800, Width * 3 / 4
	Third                 = 1.0 / 3
	North         Heading = -math.Pi / 2
	Round                 = 90*clock.Second + clock.Second/2
	Skill                 = tickwire.Hard
	Wide                  = Width > Height
	Everything    uint64  = math.MaxUint64
	Corners               = len(corners)
	Default               = 'a'
	HP, Hp                = 1, 2
	Root                  = 2i
)

var corners = [...]geom.Vec2{{}, {X: 1}, {Y: 1}}

var Upper = strings.ToUpper(Title)
