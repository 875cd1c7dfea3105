package room

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"strings"
	"unicode"
)

const (
	// alphabet leaves out both of each pair that look alike: 0 O Q D, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V.
	// Without vowels, a code spells no word.
	alphabet   = "CFHJKMNPRTWXY3479"
	codeLength = 6
	// A key is made by its holder's browser. The shortest is 128 bits in hexadecimal.
	minKeyLength, maxKeyLength = 32, 128
)

// ParseCode reads a code as people type it: in any letter case, with or without spaces and dashes.
func ParseCode(typed string) (string, error) {
	code := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Pd, r) {
			return -1
		}
		return unicode.ToUpper(r)
	}, typed)
	if len(code) != codeLength || strings.Trim(code, alphabet) != "" {
		return "", ErrNoRoom
	}
	return code, nil
}

// Spoken writes a code in two halves, as it is read aloud.
func Spoken(code string) string { return code[:codeLength/2] + "-" + code[codeLength/2:] }

// codeFor derives a code from the teacher's key, so that a repeated request opens no second room.
func codeFor(key string, attempt int) string {
	hash := sha256.Sum256(fmt.Appendf(nil, "code %d %s", attempt, key))
	number, code := binary.BigEndian.Uint64(hash[:]), make([]byte, codeLength)
	for i := range code {
		code[i] = alphabet[number%uint64(len(alphabet))]
		number /= uint64(len(alphabet))
	}
	return string(code)
}

func checkKey(key string) error {
	if len(key) < minKeyLength || len(key) > maxKeyLength {
		return invalid("A key is %d to %d random characters.", minKeyLength, maxKeyLength)
	}
	return nil
}

// digest stands for a key or a text wherever that is stored or shown, and does not give it away.
func digest(text string) string {
	hash := sha256.Sum256([]byte(text))
	return hex.EncodeToString(hash[:12])
}
