//go:build wasm

package fastjson

import "encoding/json"

// In a published site's engine, the faster library would be 0.9 MB to download.
var (
	Marshal   = json.Marshal
	Unmarshal = json.Unmarshal
)
