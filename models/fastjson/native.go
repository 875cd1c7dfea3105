//go:build !wasm

// Package fastjson is the JSON library for the requests of a drag.
package fastjson

import "github.com/goccy/go-json"

// These are as in encoding/json.
var (
	Marshal    = json.Marshal
	Unmarshal  = json.Unmarshal
	NewDecoder = json.NewDecoder
)
