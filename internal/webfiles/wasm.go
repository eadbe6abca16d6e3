package webfiles

// A folder that `tickwire wasm` writes is a packed one whose paths start with WasmPath. Its file
// WasmIndex maps each game's name to its path, as JSON.
const (
	WasmPath  = "/tickwire/wasm/"
	WasmIndex = "tickwire-wasm.json"
)
