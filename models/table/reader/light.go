//go:build light

package reader

import (
	"context"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"marginalia/models/heavy"
)

// findEncoding does without htmlindex, whose import alone links the tables of every script.
func findEncoding(label string) (encoding.Encoding, error) {
	switch strings.ToLower(label) {
	case "utf-8":
		return unicode.UTF8, nil
	case "windows-1252":
		return charmap.Windows1252, nil
	}
	return nil, heavy.Refuse()
}

func workbookTable(context.Context, []byte, Options, *Import) (*grid, error) {
	return nil, heavy.Refuse()
}

func archiveHead([]byte) []byte { return nil }
