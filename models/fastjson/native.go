//go:build !wasm

// Package fastjson reads the JSON of large and frequent requests: with a quicker library, or with a [Cursor].
package fastjson

import "github.com/goccy/go-json"

// These are as in encoding/json.
var (
	Marshal   = json.Marshal
	Unmarshal = json.Unmarshal
)
