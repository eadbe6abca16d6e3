package replay

// Names lists the kinds and events that a file's first head describes.
func (f *File) Names() (kinds, events []string) {
	for _, p := range f.segments[0].head.kinds {
		kinds = append(kinds, p.name)
	}
	for _, p := range f.segments[0].head.events {
		events = append(events, p.name)
	}
	return kinds, events
}

// Bodies returns what a file's chunks hold, and Chunk makes one, so that a fuzzer gets past their checksums.
func Bodies(file []byte) (bodies [][]byte) {
	for rest := file[len(magic)+1:]; len(rest) > 0; {
		var body []byte
		_, body, rest, _ = nextChunk(rest)
		bodies = append(bodies, body)
	}
	return bodies
}

var Chunk = chunk

// TakeLimit returns the bytes of segments after which a take ends.
var TakeLimit = takeLimit
