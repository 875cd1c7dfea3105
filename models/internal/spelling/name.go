package spelling

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// MatchName finds a name as written, then in any letter case, then without its spaces and punctuation.
// It returns −1 for none.
func MatchName(names []string, wanted string) int {
	wanted = strings.TrimSpace(wanted)
	if i := slices.Index(names, wanted); i >= 0 {
		return i
	}
	composed := norm.NFC.String(wanted)
	i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(norm.NFC.String(name), composed) })
	if folded := Fold(wanted); i < 0 && !AllDigits(folded) {
		return slices.IndexFunc(names, func(name string) bool { return Fold(name) == folded })
	}
	return i
}

// Fold keeps a name's letters and digits, in lower case.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}
