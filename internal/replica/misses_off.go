//go:build !(tickwire_dev && wasip1)

package replica

func (*View) noteMiss(*Entity, int) {}
func (*View) reportMisses()         {}
