package reader

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"marginalia/models/dataset/internal/spelling"
)

// matchName finds a name as written, then in any letter case, then without its spaces and punctuation.
func matchName(names []string, wanted string) int {
	wanted = strings.TrimSpace(wanted)
	if i := slices.Index(names, wanted); i >= 0 {
		return i
	}
	if i := slices.IndexFunc(names, func(name string) bool {
		return strings.EqualFold(norm.NFC.String(name),
			norm.NFC.String(wanted))
	}); i >= 0 {
		return i
	}
	folded := fold(wanted)
	if spelling.AllDigits(folded) {
		return -1
	}
	return slices.IndexFunc(names, func(name string) bool { return fold(name) == folded })
}

// lookUp finds a column or sheet by its name, or else by its position from 1. It returns −1 for none.
func lookUp(names []string, wanted string) int {
	if i := matchName(names, wanted); i >= 0 {
		return i
	}
	if position := spelling.Integer(strings.TrimSpace(wanted)); position >= 1 && position <= len(names) {
		return position - 1
	}
	return -1
}

// fold keeps a name's letters and digits, in lower case.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}
